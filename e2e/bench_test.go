//go:build e2e

package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"scw-inventory/internal/fakescw"
)

// BenchmarkCommands times whole commands on 1,000 Instances, at 50 ms a call. OTHER_INVENTORY may
// name another plugin's config, to time it against the same fake in the same run.
func BenchmarkCommands(b *testing.B) {
	w := newWorld(b, fakescw.Fleet(1000, 1))
	w.api.Latency = 50 * time.Millisecond
	cached := w.write("cached.yml", "cache: true")
	w.write("saved.json", w.run(program, cached, "--list"))
	rows := [][]string{
		{"alone", program, "--list"},
		{"cached", program, cached, "--list"},
		{"one-call-at-a-time", program, w.write("serial.yml", "concurrency: 1"), "--list"},
		{"through-ansible", "ansible-inventory", "--list", "-i", program},
		{"through-the-plugin", "ansible-inventory", "--list", "-i", w.write("plugin.yml", plugin)},
		{"ansible-on-a-file", "ansible-inventory", "--list", "-i", w.write("saved.sh", "#!/bin/sh\ncat saved.json\n")},
	}
	other := w.useOtherInventory()
	if other != "" {
		rows = append(rows, []string{"other", "ansible-inventory", "--list", "-i", other})
	}
	for _, row := range rows {
		b.Run(row[0], func(b *testing.B) {
			w.api.Requests()
			for b.Loop() {
				stdout, stderr, _ := w.try(row[1], row[2:]...)
				if !strings.Contains(stdout, "host-000999") {
					b.Fatal(stderr)
				}
			}
			b.ReportMetric(float64(len(w.api.Requests()))/float64(b.N), "calls")
		})
	}
}

// BenchmarkMemory reports the peak resident memory of --list, as GNU time sees it.
func BenchmarkMemory(b *testing.B) {
	for _, hosts := range []int{1000, 10_000, 100_000} {
		b.Run(fmt.Sprint(hosts), func(b *testing.B) {
			w := newWorld(b, fakescw.Fleet(hosts, 1))
			peak := 0.0
			for b.Loop() {
				w.run("sh", "-c", "/usr/bin/time -f %M -o peak scw-inventory --list >/dev/null")
				kibibytes, err := strconv.ParseFloat(strings.TrimSpace(w.run("cat", "peak")), 64)
				w.must(err)
				peak = max(peak, kibibytes/1024)
			}
			b.ReportMetric(peak, "peak-MiB")
		})
	}
}

// BenchmarkPlugin reports Ansible's CPU on the inventory plugin, over its CPU on the same config as a script.
// The floor is a plugin that makes only names and groups. OTHER_INVENTORY adds another plugin.
func BenchmarkPlugin(b *testing.B) {
	for _, hosts := range []int{1000, 10_000} {
		w := newWorld(b, fakescw.Fleet(hosts, 1))
		script := w.write("script.yml", "#!/usr/bin/env scw-inventory\nplugin: scw-inventory\n")
		sources := map[string]string{"plugin": w.write("plugin.yml", plugin), "floor": w.writeFloorPlugin()}
		other := w.useOtherInventory()
		if other != "" {
			sources["other"] = other
		}
		last := fmt.Sprintf("host-%06d", hosts-1)

		for _, command := range []string{"ansible-inventory --list", "ansible all --list-hosts"} {
			b.Run(fmt.Sprint(hosts, "/", command), func(b *testing.B) {
				spent := map[string]float64{}
				for b.Loop() {
					spent["script"] += w.cpuSeconds(b, last, command+" -i "+script)
					for name, source := range sources {
						spent[name] += w.cpuSeconds(b, last, command+" -i "+source)
					}
				}

				b.ReportMetric(spent["script"]/float64(b.N), "script-cpu-s")
				for name := range sources {
					b.ReportMetric(spent[name]/spent["script"], name+"/script")
				}
			})
		}
	}
}

// BenchmarkModuleTask reports the CPU of a module's task over 100 hosts, over that of a debug task.
func BenchmarkModuleTask(b *testing.B) {
	w := newWorld(b, fakescw.Fleet(100, 1))
	const start = "- hosts: all\n  gather_facts: false\n  tasks:\n    - "
	const options = `{zone: "{{ scaleway_zone }}", server_id: "{{ scaleway_id }}"}`
	command := "ansible-playbook -i " + w.write("fleet.yml", plugin) + " "
	debug := w.write("debug.yml", start+`debug: {msg: "{{ scaleway_zone }} {{ scaleway_id }}"}`)
	module := w.write("module.yml", start+"scw.day2.instance_server_info: "+options)

	var onDebug, onModule float64
	for b.Loop() {
		onDebug += w.cpuSeconds(b, "host-000099", command+debug)
		onModule += w.cpuSeconds(b, "host-000099", command+module)
	}
	b.ReportMetric(onModule/onDebug, "module/debug")
}

// cpuSeconds counts the command and its children, and checks that it printed what was wanted.
func (w *world) cpuSeconds(b *testing.B, wanted, commandLine string) float64 {
	words := strings.Fields(commandLine)
	command := w.command(words[0], words[1:]...)
	said, err := command.CombinedOutput()
	if err != nil || !strings.Contains(string(said), wanted) {
		b.Fatalf("%s: %v\n%.2000s", commandLine, err, said)
	}
	return (command.ProcessState.UserTime() + command.ProcessState.SystemTime()).Seconds()
}

// writeFloorPlugin returns the floor's config.
func (w *world) writeFloorPlugin() string {
	plugins, err := filepath.Abs("testdata/inventory_plugins")
	w.must(err)
	w.env = append(w.env, "ANSIBLE_INVENTORY_PLUGINS="+plugins)
	return w.write("floor.yml", "plugin: floor\n")
}

// useOtherInventory returns OTHER_INVENTORY, and lets Ansible find that plugin and its libraries.
func (w *world) useOtherInventory() string {
	other := os.Getenv("OTHER_INVENTORY")
	if other != "" {
		w.env = append(w.env,
			"PYTHONPATH="+os.Getenv("PYTHONPATH"),
			"ANSIBLE_COLLECTIONS_PATH="+collections+":"+os.Getenv("ANSIBLE_COLLECTIONS_PATH"))
	}
	return other
}
