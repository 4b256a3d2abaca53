---
# ansible-playbook -i fleet.yml scw.day2.rolling_restore -e target=PATTERN -e backup=NAME [-e batch=2] [-e again=true]
- name: Check the target
  # --limit would skip a play on localhost.
  hosts: "{{ 'localhost' if has_target or ansible_limit is not defined else 'all,localhost' }}"
  gather_facts: false
  strategy: linear
  any_errors_fatal: true
  vars:
    has_target: "{{ query('ansible.builtin.inventory_hostnames', target | default('!all', true)) | length > 0 }}"
  tasks:
    - name: Check that the target matches a host
      ansible.builtin.assert:
        that: has_target
        fail_msg: >-
          {{ 'The target ' ~ target ~ ' matches no host: check that -i names your inventory.' if target is defined
          else 'There is no target.' }}
          Say which hosts to restore, with a pattern that matches some, as in -e target=web-1
        quiet: true
      run_once: true # noqa: run-once[task]

- name: Put the hosts in order
  hosts: "{{ target | default('!all', true) }}"
  gather_facts: false
  strategy: linear
  any_errors_fatal: true
  tasks:
    - name: Check that a backup is named
      ansible.builtin.assert:
        that: backup | default('', true) | string | length > 0
        fail_msg: Say which backup to restore, as in -e backup=before-the-upgrade
        quiet: true

    # Inside the role, its default of `required` could not be told from a user's own choice.
    - name: Drain the hosts that are in a pool, unless the user has chosen otherwise
      ansible.builtin.set_fact:
        rolling_restore_drain: "{{ rolling_update_drain | default('if_present') }}"

    - name: Plan the restores
      ansible.builtin.include_role:
        name: scw.day2.rolling_update
        tasks_from: plan_restore
      vars:
        rolling_update_steps: restore_host.yml
        rolling_update_drain: "{{ rolling_restore_drain }}"

# A group would outlast this playbook, and a second import would take the first import's hosts again.
# Under --list-hosts and --syntax-check there are no hostvars.
- name: Restore the hosts that were left drained
  hosts: &hosts_of_this_turn >-
    {{ hostvars is defined
    and query('ansible.builtin.inventory_hostnames', target | default('!all', true)) | map('extract', hostvars)
    | selectattr('rolling_update_plan', 'defined') | selectattr('rolling_update_plan.turn', 'eq', rolling_turn)
    | map(attribute='inventory_hostname') | list or '!all' }}
  serial: "{{ batch | default(1) }}"
  gather_facts: false
  strategy: linear
  vars:
    rolling_turn: first
    rolling_update_steps: restore_host.yml
  roles: &restore
    - role: scw.day2.rolling_update
      rolling_update_drain: "{{ rolling_restore_drain }}"

- name: Restore the others
  hosts: *hosts_of_this_turn
  serial: "{{ batch | default(1) }}"
  gather_facts: false
  strategy: linear
  vars:
    rolling_turn: later
    rolling_update_steps: restore_host.yml
  roles: *restore
