# From the snake_case that authors write to the camelCase of the schemas.
module Keys
  class Collision < StandardError; end

  # Converts keys at every depth, except inside the top-level maps named in `free_form`.
  def self.to_camel(value, free_form = [])
    return value.map { |item| to_camel(item) } if value.is_a?(Array)
    return value unless value.is_a?(Hash)

    value.each_with_object({}) do |(key, child), converted|
      name = key.gsub(/_([a-z])/) { Regexp.last_match(1).upcase }
      raise Collision, "two keys become #{name}" if converted.key?(name)

      converted[name] = free_form.include?(name) ? child : to_camel(child)
    end
  end
end
