---
# ansible-playbook -i fleet.yml scw.day2.rolling_reboot -e target=PATTERN [-e batch=2] [-e reboot=if_required]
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
          Say which hosts to reboot, with a pattern that matches some, as in -e target=scw_tag_web
        quiet: true
      run_once: true # noqa: run-once[task]

- name: Put the hosts in order
  hosts: "{{ target | default('!all', true) }}"
  gather_facts: false
  strategy: linear
  any_errors_fatal: true
  tasks:
    - name: Plan the reboots
      ansible.builtin.import_role:
        name: scw.day2.rolling_update
        tasks_from: plan_reboot
      vars:
        rolling_update_reboot: "{{ reboot | default(true) }}"

# A group would outlast this playbook, and a second import would take the first import's hosts again.
# Under --list-hosts and --syntax-check there are no hostvars.
- name: Reboot the hosts that were left drained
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
  roles:
    - role: scw.day2.rolling_update
      rolling_update_reboot: "{{ reboot | default(true) }}"

- name: Reboot the others
  hosts: *hosts_of_this_turn
  serial: "{{ batch | default(1) }}"
  gather_facts: false
  strategy: linear
  vars:
    rolling_turn: later
  roles:
    - role: scw.day2.rolling_update
      rolling_update_reboot: "{{ reboot | default(true) }}"
