---
# The playbook rolling_reboot runs this on all its hosts, before the first batch.
- name: Check the settings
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
    if_stopped: skip
    refuse_kapsule: true
    needs_pool: false # the host's own batch asks for that
  register: rolling_update_triage

- name: See whether a reboot is due
  ansible.builtin.import_tasks: ask_reboot.yml
  ignore_unreachable: true # the host's own batch refuses it
  when: rolling_update_triage.is_taken is defined and rolling_update_settings.reboot == 'if_required'

- name: Choose the host's turn
  scw.day2.rolling_step:
    step: choose_turn
    triage: "{{ rolling_update_triage }}"
    has_work: "{{ rolling_update_answer.rc | default(1) != 0 }}"
    otherwise: needs no reboot
  register: rolling_update_plan
