# This is only a page: ansible-test wants a page for each action plugin.

DOCUMENTATION = """
module: rolling_step
short_description: Private to the role rolling_update
author: scw-inventory
description:
  - Makes the judgements of the role C(scw.day2.rolling_update) and of its playbooks. It calls no API and no host.
  - No other play should call this action. Its steps and their options may change in any release.
attributes:
  check_mode:
    description: With C(--check), makes the same judgements, and does not pause.
    support: full
  diff_mode:
    description: With C(--diff), shows what changes.
    support: N/A
    details: The action changes nothing.
options:
  step:
    description: The judgement to make. Each step has options of its own.
    type: str
    required: true
"""
