# Prints, for each file of the conformance suite that is named, json_schemer's verdict on each of its cases, in order.

require "json"
require "pathname"
require "set" # json_schemer 0.2 uses Set without loading it.
require "json_schemer"

def read(path) = JSON.parse(path.read(encoding: "UTF-8"))

def verdicts(suite)
  read(suite).flat_map do |group|
    schema = JSONSchemer.schema(read(suite.dirname / group["schema"]["$ref"]))
    group["tests"].map { |test| schema.valid?(test["data"]) }
  end
end

puts JSON.generate(ARGV.map { |path| verdicts(Pathname(path)) })
