"""Turns a name into an id. The program does the search, as it does for the modules."""

from __future__ import annotations

from typing import Any

from ansible.errors import AnsibleLookupError

from ..plugin_utils.lookup import ProgramLookup

DOCUMENTATION = """
name: resource_id
short_description: The id of the one Scaleway resource that has a name
author: scw-inventory
description:
  - Compares names exactly. With no match it fails and gives the near misses. With several it fails and lists them.
  - Each use calls the API again, so set a fact with C(run_once) when many hosts need one id.
options:
  _terms:
    description: A module's id option, such as C(backend_id), and then the name.
    required: true
  name:
    description: The name, in place of the second term. On ansible-core 2.14 no lookup can take this keyword.
    type: str
  module:
    description:
      - The module whose option it is, when several have it, such as C(block_volume).
      - By default it is the Instance API's, else Kapsule's.
    type: str
notes:
  - The other keywords are that module's options for the place (C(zone), C(region)), the parent (such as C(lb_name)),
    the project and the credentials.
  - By default the lookup searches the zone and the account of the play's host, as a module does.
  - A lookup cannot know of C(run_once), and goes by the first host. C(module_defaults) and C(environment) do not
    reach a lookup.
"""

EXAMPLES = """
- name: Find a backend once for all hosts
  ansible.builtin.set_fact:
    backend_id: "{{ lookup('scw.day2.resource_id', 'backend_id', 'web', zone='fr-par-1', lb_name='edge') }}"
  run_once: true

- name: Find a Block Storage volume
  ansible.builtin.debug:
    msg: "{{ lookup('scw.day2.resource_id', 'volume_id', 'data', zone='fr-par-1', module='block_volume') }}"
"""

RETURN = """
_raw:
  description: The id.
  type: list
  elements: str
"""


class LookupModule(ProgramLookup):
    def run(self, terms: list[Any], variables: dict[str, Any] | None = None, **keywords: Any) -> list[str]:
        given = [*terms, keywords.pop("name")] if "name" in keywords else terms
        if len(given) != 2:
            raise AnsibleLookupError(
                "give an id option and one name: lookup('scw.day2.resource_id', 'server_id', 'web', zone='fr-par-1')"
            )

        term, name = given
        return [self.run_program("resource_id", dict(keywords, term=term, name=name), variables or {})["id"]]
