---
# The playbook rolling_restore runs this on all its hosts, before the first batch.
- name: Survey the machine
  ansible.builtin.import_tasks: survey.yml

- name: Decide whether to take the host
  scw.day2.rolling_step:
    step: triage
    survey: "{{ rolling_update_survey }}"
    if_stopped: take
    refuse_kapsule: true
    needs_pool: false # the host's own batch asks for that
  register: rolling_update_triage

- name: Try the restore in check mode
  scw.day2.instance_restore:
    backup: "{{ backup }}"
    again: "{{ again | default(false) }}"
  vars:
    scw_day2_wording:
      ", or set force: true": ""
      "set again: true": add -e again=true
  check_mode: true
  diff: false
  changed_when: false
  register: rolling_update_trial
  when: rolling_update_triage.is_taken is defined

- name: Choose the host's turn
  scw.day2.rolling_step:
    step: choose_turn
    triage: "{{ rolling_update_triage }}"
    has_work: "{{ rolling_update_trial.diff is defined }}" # only a result that would change has a diff
    otherwise: is already restored from that backup
  register: rolling_update_plan
