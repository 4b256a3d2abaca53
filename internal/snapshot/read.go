package snapshot

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"scw-inventory/internal/models"
	"scw-inventory/internal/text"
	"scw-inventory/internal/value"
)

const (
	largestSnapshot = 1 << 30
	// No host comes near this, and it stops one endless string from being held in memory.
	largestHost = 32 << 20

	declaredGroupsKey = "declared_groups"
)

var (
	errTooLarge    = errors.New("it is over the limit of 1 GiB, or of 32 MiB for one host")
	errNotSnapshot = errors.New("it is not a snapshot, which has a schema_version, a list of hosts and nothing else")
)

// Load reads and checks a snapshot. For a missing file the error is fs.ErrNotExist.
func Load(path string) (Snapshot, error) {
	file, err := os.Open(path)
	if err != nil {
		return Snapshot{}, fmt.Errorf("cannot read the snapshot: %w", err)
	}
	defer file.Close()

	snapshot, err := readFile(file)
	if err != nil {
		return Snapshot{}, fmt.Errorf("%s is refused and left as it is: %w", path, err)
	}
	return snapshot, nil
}

func readFile(file *os.File) (Snapshot, error) {
	info, err := file.Stat()
	if err == nil && info.Size() > largestSnapshot {
		return Snapshot{}, errTooLarge
	}
	return Read(file)
}

// Read reads a snapshot one host at a time.
func Read(file io.Reader) (Snapshot, error) {
	r := &parser{input: text.Reader(file), limit: largestHost}
	r.decoder = jsontext.NewDecoder(r)
	if err := r.readTop(); err != nil {
		return Snapshot{}, explainReadError(err)
	}

	slices.SortFunc(r.hosts, byIdentity)
	snapshot := Snapshot{hosts: r.hosts}.Declaring(r.declaredGroups)
	return snapshot, snapshot.check()
}

func explainReadError(err error) error {
	syntax, isSyntax := errors.AsType[*jsontext.SyntacticError](err)

	switch {
	case errors.Is(err, errTooLarge):
		return errTooLarge
	case isSyntax && errors.Is(err, jsontext.ErrDuplicateName):
		return fmt.Errorf("it has %s twice; keep one", text.Quote(string(syntax.JSONPointer)))
	case isSyntax:
		return fmt.Errorf("it is not whole, valid JSON in UTF-8 at byte %d; "+
			"look for a cut or for merge conflict markers, or restore it", syntax.ByteOffset)
	case errors.Is(err, io.EOF):
		return errors.New("it is empty; remove it, or restore it")
	}
	return err
}

// parser is also the decoder's source, so that it can stop a file that is too large.
type parser struct {
	input     io.Reader
	bytesRead int64
	limit     int64

	decoder        *jsontext.Decoder
	hosts          []host
	declaredGroups []string
	// badHost is said last: a tool may have sorted the keys, and a newer version's hosts are not mistakes.
	badHost error
}

func (r *parser) Read(buffer []byte) (int, error) {
	if r.bytesRead > min(r.limit, largestSnapshot) {
		return 0, errTooLarge
	}

	count, err := r.input.Read(buffer)
	r.bytesRead += int64(count)
	return count, err
}

func (r *parser) readTop() error {
	opening, err := r.decoder.ReadToken()
	if err != nil || opening.Kind() != '{' {
		return cmp.Or(err, errNotSnapshot)
	}

	var hasVersion, hasHosts, hasOtherKeys bool
	for {
		key, err := r.decoder.ReadToken()
		if err != nil {
			return err
		}
		if key.Kind() == '}' {
			break
		}

		switch {
		case key.String() == "schema_version":
			hasVersion = true
			err = r.readVersion()
		case key.String() == "hosts" && r.decoder.PeekKind() == '[':
			hasHosts = true
			err = r.readHosts()
		case key.String() == declaredGroupsKey:
			err = r.readDeclaredGroups()
		default:
			hasOtherKeys = true
			err = r.decoder.SkipValue()
		}
		if err != nil {
			return err
		}
	}

	_, err = r.decoder.ReadToken()
	if !errors.Is(err, io.EOF) || !hasVersion || !hasHosts || hasOtherKeys {
		return errNotSnapshot
	}
	return r.badHost
}

func (r *parser) readVersion() error {
	encoded, err := r.decoder.ReadValue()
	if err != nil {
		return err
	}

	version, err := strconv.ParseFloat(string(encoded), 64)
	if err != nil {
		return errors.New("its schema_version must be a number, without quotes")
	}
	if version != Version {
		return fmt.Errorf("its schema_version is %v, and this release reads version %d; upgrade scw-inventory",
			version, Version)
	}
	return nil
}

func (r *parser) readDeclaredGroups() error {
	encoded, err := r.decoder.ReadValue()
	if err == nil && json.Unmarshal(encoded, &r.declaredGroups) != nil {
		return errors.New("its declared_groups must be a list of names")
	}
	return err
}

func (r *parser) readHosts() error {
	if _, err := r.decoder.ReadToken(); err != nil {
		return err
	}

	for r.decoder.PeekKind() != ']' {
		r.limit = r.bytesRead + largestHost
		encoded, err := r.decoder.ReadValue()
		if err != nil {
			return err
		}
		if r.badHost == nil {
			r.badHost = r.addHost(encoded)
		}
	}

	_, err := r.decoder.ReadToken()
	return err
}

func (r *parser) addHost(encoded []byte) error {
	var stored struct {
		Product   models.Product      `json:"product"`
		ID        string              `json:"id"`
		Name      string              `json:"name"`
		Variables value.Map           `json:"variables"`
		Groups    []string            `json:"groups"`
		Parents   map[string][]string `json:"parent_groups"`
	}

	err := json.Unmarshal(encoded, &stored, json.RejectUnknownMembers(true))
	if err != nil || stored.Product == "" || stored.ID == "" || stored.Name == "" || stored.Variables == nil {
		return fmt.Errorf("host number %d must have a product, an id and a name that are strings, "+
			"a map of variables, a list of groups, and nothing else but parent_groups", len(r.hosts)+1)
	}

	entry := models.Entry{Product: stored.Product, ID: stored.ID, Name: stored.Name, Groups: stored.Groups}
	for child, parents := range stored.Parents {
		for _, parent := range parents {
			entry.Nesting = append(entry.Nesting, models.Nesting{Child: child, Parent: parent})
		}
	}

	err = checkAddress(stored.Name, stored.Variables)
	r.hosts = append(r.hosts, normalize(entry, stored.Variables, nil))
	return err
}
