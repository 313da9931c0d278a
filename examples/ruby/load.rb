# Prints an identity file as the Nexus runtime holds it: camelCase, validated, with defaults.

require "json"
require "set" # json_schemer 0.2 uses Set without loading it.
require "json_schemer"
require "toml-rb"
require_relative "keys"

SCHEMA_FILE = File.expand_path("../../schemas/dist/nexus-identity.schema.json", __dir__)
SCHEMA = JSON.parse(File.read(SCHEMA_FILE, encoding: "UTF-8"))
VALIDATOR = JSONSchemer.schema(SCHEMA, insert_property_defaults: true)

class InvalidIdentity < StandardError; end

# The runtime drops keys that it does not know.
def listed_only(value, schema)
  properties, items = schema.values_at("properties", "items")
  return value.map { |item| listed_only(item, items) } if items && value.is_a?(Array)
  return value unless properties && value.is_a?(Hash)

  value.slice(*properties.keys).to_h { |key, child| [key, listed_only(child, properties[key])] }
end

def load_identity(text)
  data = listed_only(Keys.to_camel(TomlRB.parse(text), ["metadata"]), SCHEMA)
  faults = VALIDATOR.validate(data).map { |error| JSONSchemer::Errors.pretty(error) }.to_a
  raise InvalidIdentity, faults.join("\n") unless faults.empty?

  data
end

begin
  # json_schemer lets nan pass a range. JSON has no such number, so writing the data refuses it.
  puts JSON.pretty_generate(load_identity(ARGF.set_encoding("UTF-8").read))
rescue InvalidIdentity, Keys::Collision, TomlRB::Error, JSON::GeneratorError, SystemCallError => e
  warn e.message
  exit 2
end
