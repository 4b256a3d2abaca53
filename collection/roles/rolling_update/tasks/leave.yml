---
- name: Leave the pools
  scw.day2.lb_drain:
    state: drained
    required: "{{ rolling_update_drain == 'required' }}"
    min_healthy: "{{ rolling_update_min_healthy | int(1) }}"
  vars:
    scw_day2_wording:
      min_healthy: rolling_update_min_healthy
      "required: false": "rolling_update_drain: if_present"
      wait_timeout: the time allowed
  register: rolling_update_left
  when: rolling_update_drains | bool

- name: While the host is out of its pools
  when: rolling_update_left.backends | default([]) | length > 0
  block:
    - name: Say which pools the host left
      scw.day2.rolling_step:
        step: announce
        backends: "{{ rolling_update_left.backends }}"

    - name: Let open requests finish
      scw.day2.rolling_step:
        step: pause
        seconds: "{{ rolling_update_drain_seconds | int }}"
      when: rolling_update_left is changed or rolling_update_steps is not defined # a rollback is in a hurry
