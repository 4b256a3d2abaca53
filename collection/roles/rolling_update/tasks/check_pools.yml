---
# Two tasks, so that every host of the batch has spoken before any is judged.
- name: Note the pools that the host would leave
  scw.day2.rolling_step:
    step: note_departures
    survey: "{{ rolling_update_survey }}"
    min_healthy: "{{ rolling_update_min_healthy | int(1) }}"
  when: rolling_update_drains | bool

- name: Check that the pools can spare this batch
  scw.day2.rolling_step:
    step: check_batch
  when: rolling_update_drains | bool
