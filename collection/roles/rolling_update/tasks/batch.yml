---
# plugins/action/rolling_step.py has each step.
- name: Take one batch, whatever the play says of errors
  ignore_errors: false
  ignore_unreachable: false
  any_errors_fatal: false # failing the batch at the first error would leave its other hosts drained
  block:
    - name: Check that the earlier batches went well
      scw.day2.rolling_step:
        step: enter
      any_errors_fatal: true

    - name: Take each host
      block:
        - name: Take the steps
          ansible.builtin.import_tasks: "{{ rolling_update_steps }}"

        - name: Note that the host is done
          scw.day2.rolling_step:
            step: finish
      rescue:
        - name: Look for a record of a drain
          scw.day2.lb_drain:
            state: restored
            required: false
          check_mode: true
          changed_when: false
          failed_when: false
          register: rolling_update_record
          when: rolling_update_drains | bool

        - name: Say where the host is left
          scw.day2.rolling_step:
            step: report_failure
            survey: "{{ rolling_update_record }}"

    - name: Check that the whole batch is done
      scw.day2.rolling_step:
        step: check_no_host_is_lost
      any_errors_fatal: true
