# Reads a list of paths, and prints what the Ruby example makes of each file: null where it rejects one.

require_relative "../../../examples/ruby/load"

def loaded(id, path)
  JSON.parse(load_as_json(id, path))
rescue InvalidInput
  nil
end

puts JSON.generate(JSON.parse($stdin.read).map { |path| loaded(ARGV.fetch(0), path) })
