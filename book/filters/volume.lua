-- The second pass for the EPUB and the PDF, a Pandoc filter: binds the expanded pages into one
-- document. Paper cannot fold, so hints and answers move to the back, behind links.
local figure = require "figure"
local files = require "files"
local outline = require "outline"
local render = require "render"
local text = require "text_tools"

local for_paper = not FORMAT:match("epub")
local BACK = { name = "hints", title = "Hints and answers", part = "At the back" }

-- Anchors are unique in a page, and have to be unique in the volume.
local function anchor(name, id)
    return "p-" .. name .. (id == "" and "" or "--" .. id)
end

local function address(page)
    return "#" .. anchor(page.name, "")
end

local function load(page)
    local blocks = pandoc.read(files.read(("%s/%s.json"):format(files.WORK, page.name)), "json").blocks
    local function rename(element)
        if element.identifier ~= "" then element.identifier = anchor(page.name, element.identifier) end
        return element
    end
    local title = pandoc.Header(1, blocks[1].content, pandoc.Attr(anchor(page.name, "")))
    local top = pandoc.Div({}, pandoc.Attr(anchor(page.name, blocks[1].identifier)))
    blocks = pandoc.List(text.walk(blocks, { Header = rename, Div = rename, Span = rename, Link = function(link)
        local name, id = link.target:match("^([^:]-)%.html#?(.*)")
        if not name then return nil end
        if name == "index" or name:match("^walkthrough%-") or name:match("^summit%-") then return link.content end
        link.target = "#" .. anchor(name, id)
        return link
    end }))
    blocks[1] = top
    return title, blocks
end

-- WeasyPrint draws little of SVG's text and styles, so librsvg turns them into plain shapes first.
local function picture(div)
    local svg = figure.standalone(div)
    if for_paper then svg = pandoc.pipe("rsvg-convert", { "--format=svg" }, svg) end
    local style = ("width: %.1fem"):format(div.attributes.width / 17.5)
    local source = files.store_image(svg, "svg", "../book-work/images")
    return pandoc.Plain({ pandoc.Image({ pandoc.Str(div.attributes.alt) }, source, "",
        pandoc.Attr("", {}, { { "style", style } })) })
end

-- Moves a page's folds into `back`.
local function render_page(page, blocks, back)
    local count, last_label = 0, ""
    return text.walk(blocks, { CodeBlock = render.code, Div = function(div)
        if div.classes:includes("figure") then return render.figure(div, picture(div)) end
        if div.classes:includes("box") then last_label = pandoc.utils.stringify(div.content[1]) end
        if not div.classes:includes("fold") then return nil end
        count = count + 1
        if count == 1 then back:insert(pandoc.Header(2, { pandoc.Str(page.number .. ". " .. page.title) })) end
        local id, summary = anchor(page.name, "Fold-" .. count), div.attributes.summary
        local title = div.classes:includes("hint") and summary or last_label
        local way_back = pandoc.Plain({ pandoc.Link({ pandoc.Str(title) }, "#" .. id .. "-from") })
        back:insert(pandoc.Div(pandoc.List({ text.div("label", { way_back }) }) .. pandoc.List(div.content),
            pandoc.Attr(id, { "box", "question" })))
        return pandoc.Div({ pandoc.Para({ pandoc.Link({ pandoc.Str(summary) }, "#" .. id) }) },
            pandoc.Attr(id .. "-from", { "pointer" }))
    end })
end

local function opening(page, title)
    if for_paper then
        return { text.html('<p class="kicker">%s</p>', text.escape(render.kicker(page))), title }
    end
    if page.number then title.content = pandoc.List({ pandoc.Str(page.number .. ". ") }) .. title.content end
    return { title }
end

local function bind(document)
    local blocks, back, parts = pandoc.List({}), pandoc.List({}), outline.parts()
    if for_paper then
        parts[#parts + 1] = { title = BACK.part, pages = { BACK } }
        blocks:insert(text.html('<nav class="contents"><h1>Contents</h1>%s</nav>', render.contents(parts, address)))
    end
    for _, page in ipairs(outline.pages()) do
        local title, body = load(page)
        blocks:extend(opening(page, title))
        blocks:extend(render_page(page, body, back))
    end
    blocks:extend(opening(BACK, pandoc.Header(1, { pandoc.Str(BACK.title) }, pandoc.Attr(anchor(BACK.name, "")))))
    return pandoc.Pandoc(blocks .. back, document.meta)
end

return { { Pandoc = bind } }
