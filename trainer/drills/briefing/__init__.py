"""The content of a briefing, from two versions of a house's rules. It uses no database.

`changes.changes_between` tells what changed, `questions.questions_on` asks about just that, and
`skill.BriefingSkill` shows and marks those questions.
"""
