---
# ansible-playbook -i fleet.yml scw.day2.rolling_reboot -e target=PATTERN [-e batch=2]
- name: Check the target
  hosts: localhost
  gather_facts: false
  tasks:
    - name: Refuse a target that is missing or matches no host
      ansible.builtin.fail:
        msg: Say which hosts to reboot, with a pattern that matches some, as in -e target=scw_tag_web
      when: target is not defined or query('ansible.builtin.inventory_hostnames', target) | length == 0

- name: Put the hosts in order
  hosts: "{{ target | default('!all') }}"
  gather_facts: false
  any_errors_fatal: true
  vars:
    is_stopped: "{{ scaleway_state | default('') in ['stopped', 'stopped in place'] }}"
  tasks:
    - name: Refuse Kapsule nodes
      ansible.builtin.fail:
        msg: >-
          {{ inventory_hostname }} is a Kapsule node, whose pods must be drained first. Leave it out of the target,
          and use scw.day2.k8s_node_reboot_action.
      when: scaleway_kapsule is defined

    - name: Skip stopped machines
      ansible.builtin.debug:
        msg: "{{ inventory_hostname }} is {{ scaleway_state }}, so it is skipped"
      when: is_stopped | bool

    # The API is asked, since the inventory's tags may come from a cache.
    - name: Look for hosts that an earlier run left drained
      scw.day2.lb_drain:
        state: restored
        required: false
      check_mode: true
      changed_when: false
      register: record
      when: not is_stopped | bool and rolling_update_drain | default('required') != 'never'

    - name: Take those first
      ansible.builtin.group_by:
        key: "rolling_reboot_{{ 'drained' if record.backends | default([]) else 'serving' }}"
      changed_when: false
      when: not is_stopped | bool

- name: Reboot the hosts that were left drained
  hosts: "{{ 'rolling_reboot_drained' if 'rolling_reboot_drained' in groups else '!all' }}"
  serial: "{{ batch | default(1) }}"
  gather_facts: false
  roles:
    - role: scw.day2.rolling_update
      rolling_update_reboot: true

- name: Reboot the others
  hosts: "{{ 'rolling_reboot_serving' if 'rolling_reboot_serving' in groups else '!all' }}"
  serial: "{{ batch | default(1) }}"
  gather_facts: false
  roles:
    - role: scw.day2.rolling_update
      rolling_update_reboot: true
