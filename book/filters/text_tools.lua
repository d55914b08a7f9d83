-- Small helpers for strings and for Pandoc's elements.
local text = {}

-- Raw HTML is off, so that what an author types is text and the EPUB stays well formed.
local DIALECT = "markdown+gfm_auto_identifiers-raw_html-raw_tex-tex_math_dollars-citations"
    .. "-implicit_figures-subscript-yaml_metadata_block-example_lists-fancy_lists"
local ENTITIES = { ["&"] = "&amp;", ["<"] = "&lt;", [">"] = "&gt;", ['"'] = "&quot;" }

function text.trim(value)
    return (value:gsub("^%s+", ""):gsub("%s+$", ""))
end

function text.split(value, pattern)
    local pieces = pandoc.List({})
    for piece in value:gmatch(pattern) do pieces:insert(piece) end
    return pieces
end

function text.lines(value)
    return text.split(value:gsub("\n$", "") .. "\n", "(.-)\n")
end

function text.words(value)
    return text.split(value, "%S+")
end

function text.escape(value)
    return (value:gsub('[&<>"]', ENTITIES))
end

-- The same for a title as typed and as typeset.
function text.title_key(title)
    return (title:gsub("[^A-Za-z0-9_]", ""))
end

function text.blocks(markdown)
    return pandoc.read(markdown, DIALECT).blocks
end

function text.inlines(markdown)
    return pandoc.utils.blocks_to_inlines(text.blocks(markdown))
end

function text.html(format, ...)
    return pandoc.RawBlock("html", format:format(...))
end

function text.div(class, blocks)
    return pandoc.Div(blocks, pandoc.Attr("", text.words(class)))
end

-- The small heading of a box.
function text.label(markdown)
    return text.div("label", { pandoc.Plain(text.inlines(markdown)) })
end

function text.walk(blocks, filter)
    return pandoc.walk_block(pandoc.Div(blocks), filter).content
end

return text
