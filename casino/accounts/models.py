from collections.abc import Collection, Iterable
from typing import Any, ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.validators import UnicodeUsernameValidator
from django.core.exceptions import ValidationError
from django.db import models, transaction
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from casino.accounts.names import fold_username, validate_display_name
from casino.accounts.ordering import search_key, sort_key
from casino.resources import LANGUAGES
from tables.lib.storage import writing
from tables.wallets.grants import open_wallets


class Role(models.TextChoices):
    PLAYER = "player", _("Player")
    ASSESSOR = "assessor", pgettext_lazy("a role", "Assessor")
    COMPLIANCE = "compliance", _("Compliance officer")
    INSTRUCTOR = "instructor", _("Instructor")
    ADMIN = "admin", pgettext_lazy("a role", "Admin")


class TypedBy(models.TextChoices):
    """Who entered a username or an address, and so how far company sign-in can believe it."""

    OWNER = "owner"
    ROSTER = "roster"
    ADMIN = "admin"


class UserManager(BaseUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(folded_username=fold_username(username or ""))

    def admins(self) -> "models.QuerySet[User]":
        """The admins who can sign in."""
        return self.filter(role=Role.ADMIN, is_active=True)

    def matching(self, sought: str) -> "models.QuerySet[User]":
        """Those with these letters in their name, its reading or their ID."""
        return self.filter(search_key__contains=search_key(sought))

    def create_user(self, username: str, password: str | None = None, **fields: Any) -> "User":
        user = self.unsaved(username, password, **fields)
        user.save()
        return user

    def unsaved(self, username: str, password: str | None = None, **fields: Any) -> "User":
        user = self.model(username=self.model.normalize_username(username), **fields)
        user.set_password(password)
        user.derive_keys()
        return user

    def save_new(self, users: list["User"]) -> None:
        """A roster's accounts from `unsaved` at once, each with a wallet."""
        for user in users:
            user.username_typed_by = user.email_typed_by = TypedBy.ROSTER
        with writing():
            open_wallets([user.pk for user in self.bulk_create(users)])

    def create_superuser(self, username: str, password: str | None = None, **fields: Any) -> "User":
        return self.create_user(username, password, role=Role.ADMIN, **fields)


class User(AbstractBaseUser):
    """An account. Its role alone decides what it may do: there are no groups to keep in step."""

    username = models.CharField(
        _("username"),
        max_length=150,
        unique=True,
        validators=[UnicodeUsernameValidator()],
        help_text=_("For signing in; other players never see it. Letters, digits and @ . + - _"),
        error_messages={"unique": _("That username is taken.")},
    )
    # Stored, because SQLite can fold neither width nor any case outside ASCII.
    folded_username = models.TextField(unique=True, editable=False)
    display_name = models.CharField(
        _("display name"),
        max_length=20,
        validators=[validate_display_name],
        help_text=_("What other players see at the table. At most 20 characters."),
    )
    full_name = models.CharField(
        _("full name"), max_length=150, blank=True, help_text=_("For training records.")
    )
    reading = models.CharField(
        _("reading"),
        max_length=150,
        blank=True,
        help_text=_(
            "How the name is read, such as its furigana. Lists of people are sorted by it."
        ),
    )
    sort_key = models.BinaryField(default=b"")
    search_key = models.TextField(default="", editable=False)
    email = models.EmailField(_("email address"), blank=True)
    language = models.CharField(_("language"), max_length=10, choices=LANGUAGES, default="en")
    role = models.CharField(_("role"), max_length=10, choices=Role, default=Role.PLAYER)
    is_active = models.BooleanField(
        _("active"), default=True, help_text=_("Only an active user can sign in.")
    )
    date_joined = models.DateTimeField(_("date joined"), default=timezone.now)
    # Whether an instructor may know the password, or own the address: see trainer.school.slips.
    is_password_from_slip = models.BooleanField(default=False, editable=False)
    is_email_confirmed = models.BooleanField(default=False, editable=False)
    username_typed_by = models.CharField(
        max_length=6, choices=TypedBy, default=TypedBy.OWNER, editable=False
    )
    email_typed_by = models.CharField(
        max_length=6, choices=TypedBy, default=TypedBy.OWNER, editable=False
    )

    objects: ClassVar[UserManager] = UserManager()

    USERNAME_FIELD = "username"
    REQUIRED_FIELDS = ["display_name"]

    class Meta:
        verbose_name = _("user")
        verbose_name_plural = _("users")

    def save(self, **options: Any) -> None:
        self.derive_keys()
        named = {"username", "reading", "full_name", "display_name"}
        if named & set(options.get("update_fields") or ()):
            derived = ["folded_username", "sort_key", "search_key"]
            options["update_fields"] = [*options["update_fields"], *derived]
        # Django sends post_save after its own transaction; a user and their wallet need one.
        with transaction.atomic(using=options.get("using")):
            super().save(**options)

    def set_password(self, raw_password: str | None) -> None:
        """As by an admin or a command. The owner's own change stores only the password."""
        super().set_password(raw_password)
        self.is_password_from_slip = False

    def set_unusable_password(self) -> None:
        super().set_unusable_password()
        self.is_password_from_slip = False

    def clean_fields(self, exclude: Collection[str] | None = None) -> None:
        # A name that could not be chosen now may be kept.
        if self.pk and User.objects.filter(pk=self.pk, display_name=self.display_name).exists():
            exclude = {*(exclude or ()), "display_name"}
        super().clean_fields(exclude)

    def validate_unique(self, exclude: Collection[str] | None = None) -> None:
        if "username" not in (exclude or ()):
            others = User.objects.exclude(pk=self.pk)
            if others.filter(folded_username=fold_username(self.username)).exists():
                raise ValidationError({"username": self.unique_error_message(User, ["username"])})
        super().validate_unique(exclude)

    def derive_keys(self) -> None:
        self.folded_username = fold_username(self.username)
        self.sort_key = sort_key(self.reading, self.username)
        self.search_key = search_key(self.name, self.username, self.reading)

    def get_short_name(self) -> str:
        return self.display_name

    @property
    def name(self) -> str:
        return self.full_name or self.display_name

    @property
    def is_superuser(self) -> bool:
        return self.role == Role.ADMIN

    @property
    def is_staff(self) -> bool:
        return self.is_superuser

    @property
    def can_teach(self) -> bool:
        return self.role in (Role.INSTRUCTOR, Role.ADMIN)

    @property
    def can_assess(self) -> bool:
        return self.can_teach or self.role == Role.ASSESSOR

    @property
    def reads_every_record(self) -> bool:
        return self.role in (Role.COMPLIANCE, Role.ADMIN)

    @property
    def is_only_a_player(self) -> bool:
        """Trainees and serving dealers too: the account reaches nobody else's records."""
        return self.role == Role.PLAYER

    def has_perm(self, perm: str, obj: object = None) -> bool:
        return self.is_active and self.is_superuser

    def has_perms(self, perm_list: Iterable[str], obj: object = None) -> bool:
        return all(self.has_perm(perm, obj) for perm in perm_list)

    def has_module_perms(self, app_label: str) -> bool:
        return self.is_active and self.is_superuser


class CompanyLink(models.Model):
    """Whose account this is, at the company's OpenID provider. `name` is only for showing."""

    user = models.OneToOneField(User, models.CASCADE, related_name="company_link")
    issuer = models.CharField(max_length=255)
    subject = models.CharField(max_length=255)
    name = models.CharField(max_length=255)
    # An instructor types a roster, so such a link does not outlast a promotion.
    rests_on_a_roster = models.BooleanField()
    linked_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["issuer", "subject"], name="one_account_a_subject")
        ]

    def __str__(self) -> str:
        return self.name


class SiteSettings(models.Model):
    """At most one row. Until an admin saves it, the defaults hold."""

    is_sign_up_open = models.BooleanField(
        _("anyone can sign up"),
        default=True,
        help_text=_(
            "Without this, new people need an activation link, or the join link of an open class."
        ),
    )

    class Meta:
        verbose_name = _("sign-up settings")
        verbose_name_plural = _("sign-up settings")

    def __str__(self) -> str:
        return str(_("Sign-up settings"))


class FirstAdminLink(models.Model):
    """A link that a server has printed. It is here so that every other server knows it too."""

    digest = models.CharField(max_length=64, unique=True)
    issued_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return str(self.issued_at)


class SignUp(models.Model):
    """An account that was made lately from an address. It names neither."""

    address_digest = models.CharField(max_length=64, db_index=True)
    made_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return str(self.made_at)


class ResetMail(models.Model):
    """A reset link that was mailed lately, kept so that nobody's inbox can be flooded."""

    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    sent_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.user_id} {self.sent_at}"
