// Validates a TOML or JSON advisor file, and prints it as JSON with converted keys.
//
//	go run . DIST FORMAT FILE
package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/BurntSushi/toml"
	"github.com/xeipuuv/gojsonschema"
)

// An entry of index.json.
type format struct {
	Syntax      string
	ConvertKeys bool
	FreeForm    []string
	Schemas     struct{ Dist string }
}

var parsers = map[string]func([]byte, any) error{"toml": toml.Unmarshal, "json": json.Unmarshal}

func main() {
	if len(os.Args) != 4 {
		check(errors.New("usage: load DIST FORMAT FILE"))
	}
	dist, id, path := os.Args[1], os.Args[2], os.Args[3]

	var index struct{ Formats map[string]format }
	check(json.Unmarshal(read(filepath.Join(dist, "index.json")), &index))
	format := index.Formats[id]
	parse, isReadable := parsers[format.Syntax]
	if !isReadable {
		check(fmt.Errorf("%s is not a TOML or JSON format", id))
	}

	var data any
	var err error
	check(parse(read(path), &data))
	if format.ConvertKeys {
		data, err = toCamel(data, format.FreeForm)
		check(err)
	}

	schema := gojsonschema.NewBytesLoader(read(filepath.Join(dist, format.Schemas.Dist)))
	result, err := gojsonschema.Validate(schema, gojsonschema.NewGoLoader(data))
	check(err)
	for _, schemaError := range result.Errors() {
		fmt.Fprintln(os.Stderr, schemaError)
	}
	if !result.Valid() {
		os.Exit(2)
	}
	check(json.NewEncoder(os.Stdout).Encode(data))
}

func read(path string) []byte {
	contents, err := os.ReadFile(path)
	check(err)
	return contents
}

func check(err error) {
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(2)
	}
}
