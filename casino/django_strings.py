"""Strings of Django's own whose Japanese misleads here.

Naming them keeps them in our catalogue, which comes before Django's. Nothing imports this module.
"""

from django.utils.translation import gettext_noop

# Translators: Django's Japanese says that only half-width letters are allowed, which is untrue.
gettext_noop(
    "Enter a valid username. This value may contain only letters, numbers, and @/./+/-/_ "
    "characters."
)
# Translators: the admin's recent actions, when there are none. Django's Japanese is "unusable".
gettext_noop("None available")
# Translators: the password that is still in use. Django's Japanese is "original password".
gettext_noop("Old password")
