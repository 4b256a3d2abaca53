package snapshot

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"scw-inventory/internal/models"
	"scw-inventory/internal/text"
	"scw-inventory/internal/value"
)

const (
	largestSnapshot = 1 << 30
	// No host comes near this, and it stops one endless string from being held in memory.
	largestHost = 32 << 20
)

var (
	errTooLarge    = errors.New("it is over the limit of 1 GiB, or of 32 MiB for one host")
	errNotSnapshot = errors.New("it is not a snapshot, which starts with a schema_version and has hosts")
)

// Load reads and checks a snapshot. For a missing file the error is fs.ErrNotExist.
func Load(path string) (Snapshot, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read the snapshot: %w", err)
	}
	defer file.Close()
	var snapshot Snapshot
	if info, statErr := file.Stat(); statErr == nil && info.Size() > largestSnapshot {
		err = errTooLarge
	} else {
		snapshot, err = Read(file)
	}
	if err != nil {
		return nil, fmt.Errorf("%s is refused and left as it is: %w", path, err)
	}
	return snapshot, nil
}

// Read reads a snapshot one host at a time.
func Read(file io.Reader) (Snapshot, error) {
	r := &reader{input: text.Reader(file), limit: largestHost}
	r.decoder = json.NewDecoder(r)
	r.decoder.DisallowUnknownFields()
	err := r.readTop()
	if isBroken(err) {
		return nil, fmt.Errorf("it is not whole, valid JSON (after %s); look for a cut or for merge conflict markers, or restore it",
			text.Count(len(r.hosts), "host"))
	}
	if err != nil {
		return nil, err
	}
	slices.SortFunc(r.hosts, byIdentity)
	return r.hosts, r.hosts.check()
}

func isBroken(err error) bool {
	_, badSyntax := errors.AsType[*json.SyntaxError](err)
	return badSyntax || errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF)
}

type reader struct {
	input       io.Reader
	read, limit int64
	failure     error // of the input
	decoder     *json.Decoder
	hosts       Snapshot
}

func (r *reader) Read(buffer []byte) (count int, _ error) {
	if r.failure = errTooLarge; r.read <= min(r.limit, largestSnapshot) {
		count, r.failure = r.input.Read(buffer)
	}
	r.read += int64(count)
	return count, r.failure
}

func (r *reader) expect(delimiter json.Delim) error {
	token, err := r.decoder.Token()
	if err == nil && token != delimiter {
		return errNotSnapshot
	}
	return err
}

// readTop judges the hosts last: a tool may have sorted the keys, and a newer version's hosts are not mistakes.
func (r *reader) readTop() error {
	if err := r.expect('{'); err != nil {
		return err
	}
	var version json.RawMessage
	var badHost error
	listed, foreign := false, false
	for r.decoder.More() {
		key, err := r.decoder.Token()
		switch {
		case err != nil:
		case key == "schema_version" && version == nil:
			err = r.decoder.Decode(&version)
		case key == "hosts" && !listed:
			listed = true
			badHost, err = r.readHosts()
		default:
			foreign, err = true, r.decoder.Decode(new(json.RawMessage))
		}
		if err != nil {
			return err
		}
		if version != nil && string(version) != fmt.Sprint(Version) {
			return fmt.Errorf("its schema_version is %s, and this release reads version %d; upgrade scw-inventory", text.Safe(text.Cut(string(version))), Version)
		}
	}
	if err := r.expect('}'); err != nil {
		return err
	}
	if _, err := r.decoder.Token(); !errors.Is(err, io.EOF) || version == nil || !listed || foreign {
		return errNotSnapshot
	}
	return badHost
}

type storedHost struct {
	Product   models.Product      `json:"product"`
	ID        string              `json:"id"`
	Name      string              `json:"name"`
	Variables value.Map           `json:"variables"`
	Groups    []string            `json:"groups"`
	Parents   map[string][]string `json:"parent_groups"`
}

func (r *reader) readHosts() (badHost, err error) {
	if err := r.expect('['); err != nil {
		return nil, err
	}
	for r.decoder.More() {
		r.limit = r.read + largestHost
		var stored storedHost
		err := r.decoder.Decode(&stored)
		if isBroken(err) || (r.failure != nil && errors.Is(err, r.failure)) {
			return nil, err
		}
		if err != nil || stored.Product == "" || stored.ID == "" || stored.Variables == nil {
			badHost = cmp.Or(badHost, fmt.Errorf("host number %d must have a product, an id and a name that are strings, "+
				"a map of variables, a list of groups, and nothing else but parent_groups", len(r.hosts)+1))
		}
		entry := models.Entry{Product: stored.Product, ID: stored.ID, Name: stored.Name, Groups: stored.Groups}
		for child, parents := range stored.Parents {
			for _, parent := range parents {
				entry.Nesting = append(entry.Nesting, models.Nesting{Child: child, Parent: parent})
			}
		}
		if badHost = cmp.Or(badHost, checkAddress(stored.Name, stored.Variables)); badHost == nil {
			r.hosts = append(r.hosts, normalize(entry, stored.Variables, nil))
		}
	}
	return badHost, r.expect(']')
}
