---
- name: Check the settings and the files of tasks
  scw.day2.rolling_step:
    step: read_settings
    tasks: "{{ rolling_update_tasks }}"
    verify: "{{ rolling_update_verify }}"
    reboot: "{{ rolling_update_reboot }}"
    keep: "{{ rolling_update_keep }}"
  register: rolling_update_settings

- name: Survey the machine
  ansible.builtin.import_tasks: survey.yml

- name: Decide whether to take the host
  scw.day2.rolling_step:
    step: triage
    survey: "{{ rolling_update_survey }}"
    if_stopped: "{{ 'refuse' if rolling_update_settings.needs_host else 'take' }}"
    refuse_kapsule: "{{ rolling_update_drains | bool }}"
    needs_pool: "{{ rolling_update_drain == 'required' }}"
  register: rolling_update_triage

- name: Update the host
  when: rolling_update_triage.is_taken is defined
  block:
    - name: Connect, before the host leaves its pools
      ansible.builtin.raw: exit 0
      changed_when: false
      check_mode: false
      ignore_unreachable: true
      register: rolling_update_connection
      when: rolling_update_settings.needs_host

    - name: Check that the host answered
      scw.day2.rolling_step:
        step: check_connection
        attempt: "{{ rolling_update_connection }}"

    - name: Check the pools
      ansible.builtin.import_tasks: check_pools.yml

    - name: Back up
      scw.day2.instance_backup:
        name: "{{ rolling_update_backup }}"
      vars: &backup_wording
        scw_day2_wording:
          so keep: so rolling_update_backup_keep
          towards keep: towards rolling_update_backup_keep
          wait_timeout: the time allowed
      register: rolling_update_backed_up
      when: rolling_update_backs_up | bool

    - name: Drain
      ansible.builtin.import_tasks: leave.yml

    - name: Run the tasks
      ansible.builtin.include_tasks: "{{ rolling_update_settings.tasks }}"
      when: rolling_update_settings.tasks | length > 0

    - name: Run their handlers
      ansible.builtin.meta: flush_handlers

    - name: See whether a reboot is due
      ansible.builtin.import_tasks: ask_reboot.yml
      when: rolling_update_settings.reboot == 'if_required'

    - name: Reboot
      ansible.builtin.reboot:
        reboot_command: "{{ rolling_update_reboot_command | default(omit) }}"
        reboot_timeout: "{{ rolling_update_reboot_timeout | default(omit) }}"
      when: rolling_update_settings.reboot is not false and rolling_update_answer.rc | default(1) != 0

    - name: Verify
      ansible.builtin.include_tasks: "{{ rolling_update_settings.verify }}"
      when: rolling_update_settings.verify | length > 0

    - name: Run the verification's handlers
      ansible.builtin.meta: flush_handlers

    - name: Put the host back
      ansible.builtin.import_tasks: go_back.yml

    # The backup of a host that was left drained may hold a failed patch, so the older backups stay.
    - name: Delete old backups
      scw.day2.instance_backup:
        name: "{{ rolling_update_backed_up.image.name }}" # the variable may hold the time
        keep: "{{ rolling_update_keep }}"
        create: "{{ ansible_check_mode }}"
      vars: *backup_wording
      when:
        - rolling_update_keep not in [none, ""]
        - not rolling_update_triage.was_drained
