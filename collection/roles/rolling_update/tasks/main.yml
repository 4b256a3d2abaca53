---
# The collection's plugins/action/rolling_step.py has each step. The play's keywords for errors do not apply here.
- name: Check that the earlier batches went well
  scw.day2.rolling_step:
    step: enter
  ignore_errors: false
  any_errors_fatal: true

# This block stays at the top level: ansible-core 2.14 looks no deeper for the rescue of a failed handler.
- name: Take each host of this batch
  ignore_errors: false
  ignore_unreachable: false
  any_errors_fatal: false # failing the batch at the first error would leave its other hosts drained
  block:
    - name: Take the steps
      ansible.builtin.import_tasks: "{{ rolling_update_steps | default('update_host.yml') }}"

    - name: Note that the host is done
      scw.day2.rolling_step:
        step: finish
  rescue:
    - name: Look for a record of a drain
      scw.day2.lb_drain:
        state: restored
        required: false
      check_mode: true
      diff: false
      changed_when: false
      failed_when: false
      register: rolling_update_record
      when: rolling_update_drains | bool

    - name: Say where the host is left
      scw.day2.rolling_step:
        step: report_failure
        survey: "{{ rolling_update_record }}"
        triage: "{{ rolling_update_triage | default({}) }}"
        backup: "{{ rolling_update_backed_up.image.name | default('') }}"

- name: Check that the whole batch is done
  scw.day2.rolling_step:
    step: check_no_host_is_lost
  ignore_errors: false
  any_errors_fatal: true
