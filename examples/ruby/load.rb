# Prints a TOML or JSON advisor file as a program holds it: validated, with defaults, and without unknown keys.
#
#   ruby load.rb FORMAT FILE

require "json"
require "pathname"
require "set" # json_schemer 0.2 uses Set without loading it.
require "json_schemer"
require "toml-rb"
require_relative "keys"

DIST = Pathname(__dir__) / "../../schemas/dist"
PARSERS = { "toml" => TomlRB, "json" => JSON }.freeze

class InvalidInput < StandardError; end

def read_json(name) = JSON.parse((DIST / name).read(encoding: "UTF-8"))

def without_unknown_keys(value, schema, open: false)
  properties, items = schema.values_at("properties", "items")
  return value.map { |item| without_unknown_keys(item, items) } if items && value.is_a?(Array)
  return value unless properties && value.is_a?(Hash)

  kept = open || schema.key?("additionalProperties") ? value : value.slice(*properties.keys)
  kept.to_h { |key, child| [key, without_unknown_keys(child, properties.fetch(key, {}))] }
end

def load_file(id, path)
  format = read_json("index.json")["formats"].fetch(id) { raise InvalidInput, "there is no format #{id}" }
  parser = PARSERS.fetch(format["syntax"]) { raise InvalidInput, "this example reads only TOML and JSON" }
  schema = read_json(format["schemas"]["dist"])

  data = parser.parse(File.read(path, encoding: "BOM|UTF-8"))
  data = Keys.to_camel(data, format["freeForm"]) if format["convertKeys"]
  errors = JSONSchemer.schema(schema, insert_property_defaults: true).validate(data).to_a
  raise InvalidInput, errors.map { |error| JSONSchemer::Errors.pretty(error) }.join("\n") if errors.any?

  without_unknown_keys(data, schema, open: format["openTopLevel"])
end

def load_as_json(id, path)
  # json_schemer lets nan pass a range. JSON has no such number, so writing the data rejects it.
  JSON.pretty_generate(load_file(id, path))
rescue Keys::Collision, TomlRB::Error, JSON::JSONError, SystemCallError => e
  raise InvalidInput, e.message
end

if $PROGRAM_NAME == __FILE__
  begin
    raise InvalidInput, "usage: ruby load.rb FORMAT FILE" unless ARGV.size == 2

    puts load_as_json(*ARGV)
  rescue InvalidInput => e
    warn e.message
    exit 2
  end
end
