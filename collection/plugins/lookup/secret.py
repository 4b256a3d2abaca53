"""Reads a secret of Secret Manager. The program finds the secret, and hands its value over on a pipe."""

from __future__ import annotations

from typing import Any

from ansible.errors import AnsibleLookupError

from ..plugin_utils.lookup import ProgramLookup

try:
    # Without this mark, ansible-core 2.14 parses a text that looks like a list or a map, and rewrites it.
    from ansible.utils.native_jinja import NativeJinjaText as LiteralText
except ImportError:
    LiteralText = str

DOCUMENTATION = """
name: secret
short_description: The value of a secret in Scaleway's Secret Manager
author: scw-inventory
description:
  - Finds a secret by its id, or by its exact path and name. With no match it fails and gives the near misses. With
    several it fails and lists them.
  - The value reaches the task byte for byte, and is never a template.
  - Each use makes billed calls, for each host and each task, and nothing is cached. Set a fact with C(run_once) when
    many hosts need one value.
  - Give C(no_log) to each task that uses the value, or Ansible may print it.
options:
  _terms:
    description: A secret's id, or its path and name, such as C(/prod/db). A bare name is in C(/).
    required: true
  revision:
    description:
      - A number, C(latest) or C(latest_enabled).
      - The default is C(latest_enabled), and with C(consume) it is C(latest).
    type: str
  key:
    description: One field of a secret that is a JSON object. A field that is no text is given as JSON.
    type: str
  encoding:
    description: C(text) refuses a value that is not UTF-8. C(base64) encodes any value.
    type: str
    choices: [text, base64]
    default: text
  consume:
    description:
      - Read a secret that expires when it is read. Without this keyword, a secret that is known to do so is refused.
      - The read is never repeated, and C(--check) is refused. A lookup cannot see a task's own C(check_mode).
    type: bool
    default: false
  region:
    description: The secret's region. By default it is that of the play's host.
    type: str
  project_id:
    description: Look for the name in this project only. A key that cannot list secrets needs this, or an id.
    type: str
notes:
  - The lookup also takes a module's options for credentials, such as C(profile) and C(secret_key). By default it keeps
    to the account of the play's host, as a module does.
  - A lookup cannot know of C(run_once), and goes by the first host. C(module_defaults) and C(environment) do not
    reach a lookup.
  - The key needs C(SecretManagerSecretAccess). With C(SecretManagerReadOnly) too, the lookup can search by name, and
    can see that a secret would expire.
"""

EXAMPLES = """
- name: Read a password once for all hosts
  ansible.builtin.set_fact:
    db_password: "{{ lookup('scw.day2.secret', '/prod/db', key='password') }}"
  run_once: true
  no_log: true
"""

RETURN = """
_raw:
  description: The value of each secret.
  type: list
  elements: str
"""


class LookupModule(ProgramLookup):
    def run(self, terms: list[Any], variables: dict[str, Any] | None = None, **keywords: Any) -> list[str]:
        if not terms:
            raise AnsibleLookupError("give a secret's id, or its path and name: lookup('scw.day2.secret', '/prod/db')")

        results = (self.run_program("secret", dict(keywords, term=term), variables or {}) for term in terms)
        return [LiteralText(result["value"]) for result in results]
