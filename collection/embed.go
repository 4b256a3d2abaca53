// Package collection holds the Ansible side of scw.day2: plugins, roles and playbooks.
// internal/packaging adds what is generated, and the programs.
package collection

import "embed"

// Files are the collection's hand-written files, laid out as Ansible expects them.
//
//go:embed README.md licenses meta playbooks plugins/*/*.py roles
var Files embed.FS
