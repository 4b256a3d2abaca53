---
# The playbook rolling_restore has main.yml take these steps. `backup` and `again` are that playbook's variables.
- name: Survey the machine
  ansible.builtin.import_tasks: survey.yml

- name: Decide whether to take the host
  scw.day2.rolling_step:
    step: triage
    survey: "{{ rolling_update_survey }}"
    if_stopped: take
    refuse_kapsule: true
    needs_pool: "{{ rolling_update_drain == 'required' }}"
  register: rolling_update_triage

- name: Restore the host
  when: rolling_update_triage.is_taken is defined
  block:
    - name: Check the pools
      ansible.builtin.import_tasks: check_pools.yml

    - name: Drain
      ansible.builtin.import_tasks: leave.yml

    - name: Restore the backup
      scw.day2.instance_restore:
        backup: "{{ backup }}"
        again: "{{ again | default(false) }}"
      vars:
        scw_day2_wording:
          ", or set force: true": ""
          "set again: true": add -e again=true
          wait_timeout: the time allowed

    - name: Put the host back
      ansible.builtin.import_tasks: go_back.yml
