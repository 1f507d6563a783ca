// Reads the input that host_types.py prepares from stdin, and prints the TypeScript and Go sources as JSON.
import { json } from "node:stream/consumers"
import { compile } from "json-schema-to-typescript"
import { GoRenderer, GoTargetLanguage, InputData, JSONSchemaInput } from "quicktype-core"
import { getOptionValues, goOptions, quicktype } from "quicktype-core"

class ContractRenderer extends GoRenderer {
  // quicktype's own types read null as absent, and its `omitempty` drops an empty list.
  propertyGoType(property) {
    if (property.type.kind === "any") return "json.RawMessage"
    const isCollection = ["array", "map"].includes(property.type.kind)
    return property.isOptional && isCollection ? ["*", this.goType(property.type)] : super.propertyGoType(property)
  }

  // quicktype would pad each field to the width of the longest comment. With blank lines, gofmt aligns nothing.
  emitStruct(name, rows) {
    this.emitBlock(["type ", name, " struct"], () => {
      rows.forEach((row, index) => {
        const followsAField = index > 0 && rows[index - 1].length > 1
        if (followsAField) this.ensureBlankLine()
        this.emitLine(row)
      })
    })
  }

  emitSingleFileHeaderComments() {
    this.emitLine(`// ${input.goNotice}`)
  }
}

class ContractLanguage extends GoTargetLanguage {
  makeRenderer(context, options) {
    return new ContractRenderer(this, context, getOptionValues(goOptions, options))
  }
}

async function goSource(schema) {
  const schemas = new JSONSchemaInput(undefined)
  await schemas.addSource({ name: "contract", uris: ["contract#/definitions/"], schema: JSON.stringify(schema) })
  const inputData = new InputData()
  inputData.addInput(schemas)
  const rendererOptions = { package: "contract", "omit-empty": true }
  const { lines } = await quicktype({ inputData, lang: new ContractLanguage(), rendererOptions })
  return lines.join("\n")
}

const input = await json(process.stdin)
const options = { bannerComment: `// ${input.notice}`, additionalProperties: false }
const typescript = await compile(input.typescript, "Message", options)
process.stdout.write(JSON.stringify({ typescript, go: await goSource(input.go) }))
