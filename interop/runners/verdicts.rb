# Prints json_schemer's verdict on each case of a file of the conformance suite, in order.

require "json"
require "pathname"
require "set" # json_schemer 0.2 uses Set without loading it.
require "json_schemer"

def read(path) = JSON.parse(path.read(encoding: "UTF-8"))

suite = Pathname(ARGV.fetch(0))
verdicts = read(suite).flat_map do |group|
  schema = JSONSchemer.schema(read(suite.dirname / group["schema"]["$ref"]))
  group["tests"].map { |test| schema.valid?(test["data"]) }
end
puts JSON.generate(verdicts)
