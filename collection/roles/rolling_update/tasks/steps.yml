---
- name: Check that the file of tasks exists
  ansible.builtin.fail:
    msg: "rolling_update_tasks: {{ rolling_update_tasks }} is neither beside the playbook nor in the working directory"
  when: rolling_update_has_tasks | bool and rolling_update_tasks_path is not file

- name: Check that the host can be reached, before it leaves its pools
  when: rolling_update_has_tasks | bool or rolling_update_reboot | bool
  block:
    - name: Connect
      ansible.builtin.raw: exit 0
      changed_when: false
      check_mode: false
      ignore_unreachable: true
      register: rolling_update_connection

    - name: Refuse a host that does not answer
      ansible.builtin.fail:
        msg: "{{ inventory_hostname }} cannot be reached; scw-inventory --explain {{ inventory_hostname }} may say why"
      when: rolling_update_connection is unreachable

- name: Back up
  scw.day2.instance_backup:
    name: "{{ rolling_update_backup }}"
    keep: "{{ rolling_update_backup_keep | default(omit) }}"
  when: rolling_update_backs_up | bool

- name: Leave the pools
  scw.day2.lb_drain:
    state: drained
    required: "{{ rolling_update_drain == 'required' }}"
  register: rolling_update_left
  when: rolling_update_drains | bool

- name: While the host is out of its pools
  when: rolling_update_left.backends | default([]) | length > 0
  block:
    # A host that stops answering skips the rescue, so this is the last chance to say it.
    - name: Say which pools it left
      vars:
        rolling_update_pools: "{{ rolling_update_left.backends | map(attribute='name')
          | zip(rolling_update_left.backends | map(attribute='backend_name')) | map('join', '/') | join(', ') }}"
      ansible.builtin.debug:
        msg: >-
          {{ inventory_hostname }} {{ 'would leave' if ansible_check_mode else 'is out of' }} {{ rolling_update_pools }}.
          If the run ends before it is put back, it is left drained: run again with --limit {{ inventory_hostname }}.

    - name: Let open requests finish
      ansible.builtin.wait_for:
        timeout: "{{ rolling_update_drain_seconds }}"
      delegate_to: localhost
      vars:
        ansible_become: false
      when: rolling_update_drain_seconds | int > 0 and not ansible_check_mode

- name: Run the tasks
  ansible.builtin.include_tasks: "{{ rolling_update_tasks_path }}"
  when: rolling_update_has_tasks | bool

- name: Run their handlers
  ansible.builtin.meta: flush_handlers

- name: Reboot
  ansible.builtin.reboot:
    reboot_command: "{{ rolling_update_reboot_command | default(omit) }}"
    reboot_timeout: "{{ rolling_update_reboot_timeout | default(omit) }}"
  when: rolling_update_reboot | bool

- name: Go back, and wait until healthy
  scw.day2.lb_drain:
    state: restored
    required: "{{ rolling_update_left.backends | length > 0 }}"
    wait_timeout: "{{ rolling_update_health_timeout | default(omit) }}"
  when: rolling_update_drains | bool
