"""Who may use each route. The objects in the routes are the trainee's and their instructor's."""

ADMIN = {"admin"}
# The lead instructor of the class, and another of its team.
ITS_INSTRUCTOR = ADMIN | {"instructor", "second instructor"}
COMPLIANCE = {"compliance officer"}
ITS_READERS = ITS_INSTRUCTOR | COMPLIANCE
ITS_ASSESSOR = {"assessor"}
# The other assesses the trainee too, in the colleague's class.
ASSESSORS = ITS_ASSESSOR | {"other assessor"}
# Teaches the trainee too, in another class on the same rules.
COLLEAGUE = {"colleague"}
INSTRUCTORS = ITS_INSTRUCTOR | COLLEAGUE | {"other instructor"}
THE_TRAINEE = {"trainee"}
SIGNED_IN = INSTRUCTORS | ASSESSORS | COMPLIANCE | THE_TRAINEE | {"player"}
ANYONE = SIGNED_IN | {"visitor"}
NOBODY = set()

READING_MATERIAL = (
    "home targets worksheet questions exercises lessons lesson picture sample_questions"
)
WRITING_MATERIAL = (
    "new_question edit_question delete_question new_exercise edit_exercise delete_exercise "
    "new_lesson edit_lesson move_lesson delete_lesson preview_lesson upload_picture "
    "import_questions"
)


def rule(people, namespace, names):
    return {f"{namespace}:{name}".lstrip(":"): people for name in names.split()}


RULES = {
    **rule(ANYONE, "", "home set_language"),
    **rule(ANYONE, "accounts", "signup login logout activate reset reader"),
    **rule(SIGNED_IN, "accounts", "profile password_change"),
    # There is no provider. tests/casino/accounts/company/ has one.
    **rule(NOBODY, "accounts", "company company_return company_link"),
    # There is an admin already.
    **rule(NOBODY, "accounts", "first_admin"),
    **rule(ANYONE, "guide", "home rule_set version"),
    **rule(SIGNED_IN, "wallets", "statement"),
    **rule(ANYONE, "tables", "verify_shoe join"),
    **rule(SIGNED_IN, "tables", "lobby listings play_now new_private refill"),
    **rule(SIGNED_IN, "tables", "history history_csv history_written"),
    # A private table that the trainee hosts.
    **rule(
        THE_TRAINEE | ADMIN,
        "tables",
        "table frame coach sit stand_behind leave sit_out bet take_back",
    ),
    **rule(THE_TRAINEE | ADMIN, "tables", "choose table_refill story shoes shoe shoe_record"),
    **rule(THE_TRAINEE, "tables", "close"),
    **rule(THE_TRAINEE | ADMIN, "tables", "round round_step round_written"),
    **rule(ADMIN, "houserules", "list create figures presets import compare discard_draft edit"),
    **rule(ADMIN, "houserules", "versions retire bring_back delete_version export"),
    **rule(SIGNED_IN, "houserules", "rules_card strategy_card"),
    **rule(SIGNED_IN, "trainer", "home course progress review mistakes drill lesson sprint"),
    **rule(SIGNED_IN, "trainer", "hands_free hear seat deal_exercise lesson_picture"),
    **rule(THE_TRAINEE, "trainer", "sprinting shift shift_inputs shift_end"),
    **rule(THE_TRAINEE | ITS_READERS | COLLEAGUE, "trainer", "debrief shift_replay"),
    **rule(INSTRUCTORS, "trainer:teaching", READING_MATERIAL),
    **rule(ADMIN, "trainer:teaching", WRITING_MATERIAL),
    **rule(ITS_INSTRUCTOR, "school:teaching", f"{READING_MATERIAL} {WRITING_MATERIAL}"),
    **rule(INSTRUCTORS, "trainer", "class_tables"),
    **rule(
        ITS_INSTRUCTOR - ADMIN,
        "trainer",
        "class_watch class_news class_pass class_mode class_close",
    ),
    **rule(THE_TRAINEE | ITS_INSTRUCTOR, "trainer", "class_deal class_inputs class_leave"),
    **rule(ANYONE, "school", "verify"),
    **rule(ANYONE - COMPLIANCE - ITS_ASSESSOR, "school", "join"),
    **rule(SIGNED_IN, "school", "home my_data closed_book"),
    **rule(INSTRUCTORS, "school", "new_class"),
    **rule(ITS_READERS, "school", "team"),
    **rule(ITS_INSTRUCTOR, "school", "team_add team_remove hand_over"),
    **rule(INSTRUCTORS, "school", "plans six_weeks"),
    **rule(ITS_INSTRUCTOR, "school", "plan save_plan rename_plan save_plan_anew delete_plan"),
    **rule(ITS_READERS, "school", "class trainee missed people assignments exams exam"),
    **rule(ITS_READERS, "school", "briefings export_briefings_csv export_briefings_xlsx"),
    **rule(ITS_INSTRUCTOR, "school", "briefing_preview"),
    **rule(THE_TRAINEE, "school", "briefing briefing_questions"),
    **rule(THE_TRAINEE | ITS_READERS, "school", "briefing_result"),
    **rule(ITS_READERS, "school", "sign_off hours attendance certificates"),
    **rule(ITS_INSTRUCTOR, "school", "class_settings roster activation_sheet remove_trainee"),
    # This trainee is in two instructors' classes. The rosters' tests cover one who is not.
    **rule({"admin"}, "school", "reset_trainee"),
    **rule(ITS_INSTRUCTOR, "school", "assign_skill assign_shifts"),
    **rule(ITS_INSTRUCTOR, "school", "edit_assignment delete_assignment start_date exam_day"),
    **rule(ITS_READERS, "school", "assignment_people"),
    **rule(ITS_INSTRUCTOR, "school", "exam_new exam_table_test exam_edit"),
    **rule(ITS_INSTRUCTOR, "school", "exam_open exam_close exam_delete exam_allow"),
    **rule(ITS_INSTRUCTOR, "school", "remove_hours revoke_certificate"),
    **rule(ITS_READERS, "school", "class_mistakes export_summary_csv export_summary_xlsx"),
    **rule(ITS_READERS, "school", "export_answers_csv export_answers_xlsx"),
    **rule(THE_TRAINEE, "school", "sitting sitting_audition sitting_clock sitting_hand_in"),
    **rule(THE_TRAINEE | ITS_READERS, "school", "exam_start sitting_result record certificate"),
    **rule(INSTRUCTORS | COMPLIANCE, "school", "register register_csv register_xlsx"),
    **rule(INSTRUCTORS, "school", "recertify add_to_class recognise"),
    **rule(ITS_INSTRUCTOR, "school", "cancel_recertification"),
    **rule(INSTRUCTORS | ASSESSORS, "school", "assessing assessed"),
    **rule(ITS_INSTRUCTOR | ITS_ASSESSOR, "school", "assess"),
    **rule(ITS_INSTRUCTOR, "school", "checklist checklist_add checklist_edit"),
    **rule(ITS_INSTRUCTOR, "school", "checklist_arrange checklist_reset"),
    **rule(ADMIN | COMPLIANCE, "school", "log"),
    **rule(ADMIN, "school", "feed_tokens revoke_feed_token"),
    # Only a token opens them.
    **rule(NOBODY, "school", "feed_json feed_csv"),
    **rule(ANYONE, "admin", "login logout"),
}


def rule_for(name):
    """None if no rule is stated."""
    return RULES.get(name, ADMIN if name.startswith("admin:") else None)


# All that someone who is sitting an exam still reaches, of routes about anything but that sitting.
OPEN_IN_A_SITTING = {
    *rule(ANYONE, "", "set_language"),
    *rule(ANYONE, "accounts", "login logout"),
    *rule(ANYONE, "school", "closed_book sitting sitting_audition sitting_clock sitting_hand_in"),
}
