-- Figures. Each becomes a Div.figure holding its SVG, as a raw block, and its caption. Every
-- picture takes its colours from theme/figure.css.
local command = require "command"
local diagram = require "diagram"
local files = require "files"
local listing = require "listing"
local text = require "text_tools"

local figure = {}

figure.ARROWHEAD = '<defs><marker id="arrowhead" viewBox="0 0 8 8" refX="7" refY="4" markerWidth="6" '
    .. 'markerHeight="6" orient="auto"><path d="M0 0.4L8 4L0 7.6z" class="head"/></marker></defs>'

local function written(page, name)
    local path = listing.locate(page, text.trim(name))
    local svg = files.read(path)
    if svg:find("<style") or svg:find("[=:]%s*[\"']?#%x%x%x") then
        files.fail("%s sets its own colours, which dark mode cannot follow; use the palette's classes", path)
    end
    return svg
end

figure.SOURCES = {
    diagram = function(_, source) return diagram(source) end,
    svg = written,
    draw = command.trace,
    plot = function(_, arguments) return command.plot(arguments) end,
}

-- The left, top, width and height of a picture.
local function view_box(svg)
    local numbers = text.split(svg:match('^<svg[^>]-viewBox="(.-)"') or "", "[%d.-]+")
    if #numbers ~= 4 then files.fail('a figure\'s <svg> needs viewBox="0 0 WIDTH HEIGHT"') end
    return table.unpack(numbers:map(function(number) return tonumber(number) end))
end

function figure.directive(page, div, number)
    local picture, alt = div.content[1], text.trim((div.attributes.alt or ""):gsub("%s+", " "))
    local kind = picture and picture.t == "CodeBlock" and picture.classes[1]
    local source, caption = figure.SOURCES[kind], pandoc.List({})
    if not source then files.fail("figure %s must start with a diagram, svg, draw or plot block", number) end
    for index = 2, #div.content do caption:insert(div.content[index]) end
    if #caption == 0 then files.fail("figure %s has no caption: add a paragraph after its block", number) end
    if alt == "" then files.fail('figure %s has no alt text: add alt="..."', number) end
    local inlines = pandoc.List({ pandoc.Strong({ pandoc.Str("Figure " .. number .. ".") }), pandoc.Space() })
    inlines:extend(pandoc.utils.blocks_to_inlines(caption))
    if kind == "plot" then
        inlines:insert(pandoc.Space())
        inlines:extend(text.inlines(("To set your device beside these, run `build/fenceline experiment %s`.")
            :format(picture.text:match("%S+"))))
    end
    local svg = source(page, picture.text):match("<svg.*</svg>") or ""
    local _, _, width = view_box(svg)
    return pandoc.Div({ pandoc.RawBlock("svg", svg), text.div("caption", { pandoc.Para(inlines) }) },
        pandoc.Attr(div.identifier, { "figure", "palette" },
            { { "alt", alt }, { "width", tostring(math.ceil(width)) }, { "number", number } }))
end

-- An expanded figure as an SVG file that needs nothing else.
function figure.standalone(div)
    local svg = div.content[1].text
    local left, top, width, height = view_box(svg)
    local palette = files.read(files.WORK .. "/figure.css"):gsub("/%*.-%*/", ""):gsub("%.palette ", "")
    return ('<svg xmlns="http://www.w3.org/2000/svg" viewBox="%g %g %g %g" width="%g" height="%g">'
        .. '<style>%s</style>%s<rect x="%g" y="%g" width="%g" height="%g" fill="white"/>%s'):format(
        left, top, width, height, width, height, palette, figure.ARROWHEAD, left, top, width, height,
        svg:match("^<svg.->(.*)"))
end

return figure
