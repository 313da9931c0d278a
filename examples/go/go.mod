module example.org/load

go 1.19

require (
	github.com/BurntSushi/toml v1.2.0
	github.com/xeipuuv/gojsonschema v1.2.0
)
