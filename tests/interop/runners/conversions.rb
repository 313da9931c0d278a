# Prints what the Ruby example makes of each key conversion case, in order: null where it refuses.

require "json"
require_relative "../../../examples/ruby/keys"

def converted(data, free_form)
  Keys.to_camel(data, free_form)
rescue Keys::Collision
  nil
end

groups = JSON.parse(File.read(ARGV.fetch(0), encoding: "UTF-8"))
puts JSON.generate(groups.flat_map { |group| group["tests"].map { |test| converted(test["data"], group["freeForm"]) } })
