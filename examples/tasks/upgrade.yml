---
- name: Upgrade every package
  ansible.builtin.apt:
    update_cache: true
    upgrade: dist
