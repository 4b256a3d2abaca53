package render

import (
	"scw-inventory/internal/models"
	"scw-inventory/internal/openssh"
	"scw-inventory/internal/value"
)

type sockets struct{ openssh.Hosts }

func socketsOf(inventory models.Inventory) sockets { return sockets{openssh.HostsOf(inventory)} }

func (s sockets) variables(entry models.Entry) value.Map { return s.ForAnsible(entry) }
