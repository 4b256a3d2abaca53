// Package render writes what was decided: Ansible's JSON, an SSH config, explanations.
package render

import (
	"bufio"
	"fmt"
	"io"
	"maps"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"scw-inventory/internal/models"
	"scw-inventory/internal/openssh"
	"scw-inventory/internal/slice"
	"scw-inventory/internal/value"
)

// ListOptions is what a listing holds besides its hosts.
type ListOptions struct {
	DeclaredGroups []string // written even if they are empty
	// SharesAddresses tells the inventory plugin not to warn of an address that another source has too.
	SharesAddresses bool
}

// List writes the inventory as Ansible's script protocol wants it.
func List(w io.Writer, inventory models.Inventory, options ListOptions) error {
	out := bufio.NewWriterSize(w, 64<<10)
	if _, err := out.WriteString("{\n  \"_meta\": {\n    \"hostvars\": {"); err != nil {
		return err
	}
	if err := writeHosts(out, inventory); err != nil {
		return err
	}

	// pending holds what is not written yet, and is reused from one group to the next.
	pending := []byte("\n    }")
	if options.SharesAddresses {
		pending = append(pending, ",\n    \"scw_shares_addresses\": true"...)
	}
	pending = append(pending, "\n  }"...)

	for _, group := range groupsOf(inventory, options.DeclaredGroups) {
		pending = appendKey(pending, ",\n  ", group.Key)
		pending = value.Canonical.Append(pending, group.Value)

		if _, err := out.Write(pending); err != nil {
			return err
		}
		pending = pending[:0]
	}

	if _, err := out.WriteString("\n}\n"); err != nil {
		return err
	}
	return out.Flush()
}

// hostsAtOnce bounds the hosts whose JSON is in memory.
const hostsAtOnce = 256

// writeHosts shares out the hosts among the processors, since their variables are the largest cost of a cached run.
func writeHosts(out io.Writer, inventory models.Inventory) error {
	hosts := openssh.HostsOf(inventory)
	layout := value.Layout{Margin: 3, Open: 1, SortKeys: true}
	encoded := make([][]byte, hostsAtOnce) // reused from one batch to the next
	separator := ""

	for batch := range slices.Chunk(inventory, hostsAtOnce) {
		inParallel(len(batch), func(i int) {
			encoded[i] = appendKey(encoded[i][:0], "\n      ", batch[i].Name)
			encoded[i] = layout.Append(encoded[i], markUnsafe(hosts.ForAnsible(batch[i])))
		})

		for _, host := range encoded[:len(batch)] {
			if _, err := fmt.Fprintf(out, "%s%s", separator, host); err != nil {
				return err
			}
			separator = ","
		}
	}
	return nil
}

// inParallel calls do with each number below count, on a goroutine for each processor.
func inParallel(count int, do func(int)) {
	var next atomic.Int64
	var workers sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			for i := int(next.Add(1)) - 1; i < count; i = int(next.Add(1)) - 1 {
				do(i)
			}
		})
	}
	workers.Wait()
}

func appendKey(out []byte, before, key string) []byte {
	out = append(out, before...)
	out = value.AppendString(out, key)
	return append(out, ": "...)
}

// Host returns the variables of one of the inventory's hosts, as --host prints them.
func Host(inventory models.Inventory, entry models.Entry) []byte {
	variables := markUnsafe(openssh.HostsOf(inventory).ForAnsible(entry))
	encoded := value.Layout{Open: 1, SortKeys: true}.Append(nil, variables)
	return append(encoded, '\n')
}

// groupsOf returns "all", and then every group by name.
func groupsOf(inventory models.Inventory, declared []string) value.Map {
	hosts := hostsByGroup(inventory)
	children, hasParent := childrenByGroup(inventory)

	names := slices.AppendSeq(slices.Collect(maps.Keys(hosts)), maps.Keys(children))
	names = append(names, declared...)
	slices.Sort(names)
	names = slices.Compact(names)

	topLevel := slice.Filter(names, func(name string) bool { return !hasParent[name] })
	groups := value.Map{{Key: "all", Value: value.Map{{Key: "children", Value: value.Strings(topLevel)}}}}
	for _, name := range names {
		group := value.Map{{Key: "hosts", Value: hosts[name]}}
		if len(children[name]) > 0 {
			slices.Sort(children[name])
			group.Set("children", value.Strings(children[name]))
		}
		groups = append(groups, value.Entry{Key: name, Value: group})
	}
	return groups
}

// hostsByGroup puts a host that is in no group in "ungrouped", or Ansible would drop it.
func hostsByGroup(inventory models.Inventory) map[string]value.List {
	hosts := map[string]value.List{}
	for _, entry := range inventory {
		var name value.Value = value.String(entry.Name) // converted once, for all its groups
		for _, group := range entry.Groups {
			hosts[group] = append(hosts[group], name)
		}
		if len(entry.Groups) == 0 {
			hosts["ungrouped"] = append(hosts["ungrouped"], name)
		}
	}
	return hosts
}

func childrenByGroup(inventory models.Inventory) (children map[string][]string, hasParent map[string]bool) {
	children = map[string][]string{}
	hasParent = map[string]bool{}

	seen := map[models.Nesting]bool{}
	for _, entry := range inventory {
		for _, nesting := range entry.Nesting {
			if seen[nesting] {
				continue
			}
			seen[nesting] = true
			hasParent[nesting.Child] = true
			children[nesting.Parent] = append(children[nesting.Parent], nesting.Child)
		}
	}
	return children, hasParent
}
