---
- name: Update each host of this batch
  block:
    - name: Take the steps
      ansible.builtin.import_tasks: steps.yml
  rescue:
    - name: Look for a record of a drain
      scw.day2.lb_drain:
        state: restored
        required: false
      check_mode: true
      register: rolling_update_record
      failed_when: false
      when: rolling_update_drains | bool

    - name: Say where the host is left
      ansible.builtin.fail:
        msg: >-
          {{ inventory_hostname }} failed, so the rollout stops.
          {% if rolling_update_record is not skipped and rolling_update_record.backends is not defined %}
          It may be left drained. {{ rolling_update_advice }}
          {% elif rolling_update_record is changed %}
          It is left drained, or is not yet healthy in its pools. {{ rolling_update_advice }}
          {% else %}
          It is not drained. Mend it, and run again with --limit {{ inventory_hostname }} first.
          {% endif %}

# Failing the batch at the first error would leave its other hosts drained. This also sees a host that became
# unreachable, which no rescue does.
- name: Stop the rollout if a host has failed
  vars:
    rolling_update_lost: "{{ ansible_play_hosts_all | difference(ansible_play_hosts) | sort }}"
  ansible.builtin.fail:
    msg: >-
      The rollout stops because {{ rolling_update_lost | join(', ') }} failed, and may be left drained. The other hosts
      of this batch are done. Run again with --limit {{ rolling_update_lost | join(',') }} first.
  when: rolling_update_lost | length > 0
  run_once: true # noqa: run-once[task]
  any_errors_fatal: true
