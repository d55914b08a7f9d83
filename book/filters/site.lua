-- The second pass for the site, a Pandoc filter: one expanded page becomes the body and the
-- variables of theme/page.html. It also writes the page's share of the search index.
local figure = require "figure"
local files = require "files"
local outline = require "outline"
local render = require "render"
local text = require "text_tools"

local stringify = pandoc.utils.stringify

local function address(page)
    return page.name .. ".html"
end

local function picture(div)
    local alt, width = text.escape(div.attributes.alt), div.attributes.width
    local inner = div.content[1].text:gsub("^<svg", function()
        return ('<svg class="palette" role="img" aria-label="%s"'):format(alt)
    end)
    return text.html('<div class="picture" style="--width: %spx">%s</div>', width, inner)
end

local function render_div(div, parts)
    if div.classes:includes("figure") then return render.figure(div, picture(div)) end
    if div.classes:includes("contents") then
        return text.html('<nav class="contents" aria-label="All pages">%s</nav>', render.contents(parts, address))
    end
    if div.classes:includes("fold") then
        local opening = text.html('<details class="%s"><summary>%s</summary>', div.classes[2],
            text.escape(div.attributes.summary))
        return pandoc.List({ opening }) .. pandoc.List(div.content) .. pandoc.List({ text.html("</details>") })
    end
end

local function script_string(value)
    return '"' .. value:gsub("%s+", " "):gsub('[%c"\\]', function(c) return ("\\x%02x"):format(c:byte()) end) .. '"'
end

-- Hints and answers stay out, so that a search gives nothing away.
local function searchable(block)
    local words = pandoc.List({})
    local function keep(element) words:insert(element.text or stringify(element)) end
    local open = text.walk({ block }, { Div = function(div) return div.classes:includes("fold") and {} or nil end })
    text.walk(open, { Para = keep, Plain = keep, CodeBlock = keep })
    return table.concat(words, " ")
end

local function write_search_entries(page, title, blocks)
    local sections = pandoc.List({})
    local function begin(heading)
        sections:insert({ id = heading.identifier, title = stringify(heading), words = pandoc.List({}) })
    end
    for _, block in ipairs(blocks) do
        if block.t == "Header" then
            begin(block)
        elseif block.t == "DefinitionList" then
            for _, item in ipairs(block.content) do
                if item[1][1].t == "Span" then begin(item[1][1]) end -- a term with an anchor of its own
                sections[#sections].words:insert(searchable(pandoc.Div(item[2][1])))
            end
        else
            sections[#sections].words:insert(searchable(block))
        end
    end
    files.write(("%s/%s.search"):format(files.WORK, page.name), table.concat(sections:map(function(section)
        local fields = { address(page) .. "#" .. section.id, title, section.title, table.concat(section.words, " ") }
        return "[" .. table.concat(pandoc.List(fields):map(script_string), ",") .. "],\n"
    end)))
end

local function sections_list(blocks)
    local items = pandoc.List({})
    for _, block in ipairs(blocks) do
        if block.t == "Header" and block.level == 2 then
            items:insert(('<li><a href="#%s">%s</a></li>'):format(text.escape(block.identifier),
                text.escape(stringify(block))))
        end
    end
    return #items > 1 and "<ul>" .. table.concat(items) .. "</ul>" or nil
end

local function neighbour(page, relation, words)
    return page and ('<a rel="%s" href="%s"><small>%s</small>%s</a>'):format(relation, address(page), words,
        text.escape(page.title)) or ""
end

-- The line above the title, and the links at the foot.
local function surroundings(page)
    local pages, front = outline.pages(), { name = "index", title = "Fenceline" }
    if page.kind == "front" then return nil, neighbour(pages[1], "next", "Begin") end
    for index, other in ipairs(pages) do
        if other.name == page.name then
            local kicker = render.kicker(other) .. (other.kind == "chapter" and " · " .. other.part or "")
            return text.escape(kicker), neighbour(pages[index - 1] or front, "prev", "Previous")
                .. neighbour(pages[index + 1], "next", "Next")
        elseif page.kind == "walkthrough" and other.name == page.stem then
            return "Walk-through · gives the answer away", neighbour(other, "prev", "Back to the chapter")
        end
    end
end

-- The front page offers the other formats, a chapter its walk-through, and that its summit.
local function afterword(page)
    if page.kind == "front" then
        local links = text.words(files.read(files.WORK .. "/volumes")):map(function(name)
            return ('<a href="%s">%s</a>'):format(name, name:match("%a+$"):upper())
        end)
        return #links > 0 and "The whole book in one file: " .. table.concat(links, ", ") or nil
    end
    if page.name:match("^walkthrough%-") and files.exists("solutions/" .. page.stem .. "/summit.md") then
        return ('To go as fast as the device can, climb on to <a href="summit-%s.html">the summit</a>.')
            :format(page.stem)
    end
    if page.kind ~= "chapter" or not files.exists("solutions/" .. page.stem .. "/walkthrough.md") then return nil end
    return ('When your lab passes, compare it with <a href="walkthrough-%s.html">the walk-through of ours</a>.')
        :format(page.stem)
end

local function make_page(document)
    local page, parts = outline.page_at(stringify(document.meta.source)), outline.parts()
    local title, meta = stringify(document.blocks[1]), {}
    local kicker, neighbours = surroundings(page)
    write_search_entries(page, title, document.blocks)
    for name, html in pairs({ kind = page.kind, kicker = kicker, neighbours = neighbours,
        contents = render.contents(parts, address, page.name), sections = sections_list(document.blocks),
        afterword = afterword(page), arrowhead = figure.ARROWHEAD }) do
        meta[name] = pandoc.MetaInlines({ pandoc.RawInline("html", html) })
    end
    meta.pagetitle = pandoc.MetaString(page.kind == "front" and title or title .. " · Fenceline")
    return pandoc.Pandoc(text.walk(document.blocks, {
        CodeBlock = render.code,
        Div = function(div) return render_div(div, parts) end,
        Table = function(grid) return text.div("table", { grid }) end,
    }), meta)
end

return { { Pandoc = make_page } }
