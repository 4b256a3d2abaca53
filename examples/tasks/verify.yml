---
- name: Wait until the site answers
  ansible.builtin.uri:
    url: http://localhost/
  register: answer
  until: answer is succeeded
  retries: 12
  delay: 5
