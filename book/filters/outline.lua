-- The pages of the book, in order, found from the files that exist. A page is
-- {name, kind, source, title, part, number}; it is rendered as NAME.html.
local files = require "files"
local lab = require "lab"

local outline = {}

local APPENDICES = { "questions", "findings", "counters", "glossary" }
local MANUAL_ORDER = "book/appendices/manual-order.txt"
local PLACES = {
    { pattern = "^book/(index)%.md$", prefix = "", kind = "front" },
    { pattern = "^book/chapters/(%d%d%-[^/]+)%.md$", prefix = "", kind = "chapter" },
    { pattern = "^book/appendices/([^/]+)%.md$", prefix = "", kind = "appendix" },
    { pattern = "^book/manual/([^/]+)%.md$", prefix = "manual-", kind = "manual" },
    { pattern = "^solutions/([^/]+)/walkthrough%.md$", prefix = "walkthrough-", kind = "walkthrough" },
    { pattern = "^solutions/([^/]+)/summit%.md$", prefix = "summit-", kind = "walkthrough" },
}

-- The page that a Markdown file becomes, whether or not it exists; nil for any other path.
function outline.page_at(source)
    for _, place in ipairs(PLACES) do
        local stem = source:match(place.pattern)
        if stem then
            return { name = place.prefix .. stem, stem = stem, kind = place.kind, source = source }
        end
    end
end

-- A hand-out holds only some of the chapters.
outline.is_excerpt = files.exists("grader/handout/edition")

local chapter_sources

-- The file of the chapter with this number, or nil.
function outline.chapter_source(number)
    chapter_sources = chapter_sources or pandoc.List(files.list("book/chapters", "^%d%d%-.*%.md$"))
    return (chapter_sources:find_if(function(path) return tonumber(path:match("%d%d")) == tonumber(number) end))
end

local function titled(source, part, number)
    local page = outline.page_at(source)
    page.title = ((files.peek(source) or ""):match("^# ([^\r\n]+)") or page.name):gsub("`", "")
    page.part, page.number = part, number
    return page
end

function outline.chapters()
    local pages, part = pandoc.List({}), "Beginning"
    for _, source in ipairs(files.list("book/chapters", "^%d%d%-.*%.md$")) do
        local stem = outline.page_at(source).stem
        local definition = lab.read(stem)
        part = definition and definition.keys.unit or part
        pages:insert(titled(source, part, tostring(tonumber(stem:sub(1, 2)))))
    end
    return pages
end

local function manual()
    local sources, order = files.list("book/manual", "%.md$"), "\n" .. files.read(MANUAL_ORDER)
    local function rank(source)
        return order:find("\n" .. source:match("[^/]+$") .. "\n", 1, true) or #order
    end
    table.sort(sources, function(a, b)
        return rank(a) < rank(b) or rank(a) == rank(b) and a < b
    end)
    return pandoc.List(sources):map(function(source) return titled(source, "Manual") end)
end

-- Everything that is read in order: not the front page, and not the walk-throughs.
function outline.pages()
    local pages = outline.chapters()
    for index, name in ipairs(APPENDICES) do
        local letter = string.char(("A"):byte() + index - 1)
        pages:insert(titled("book/appendices/" .. name .. ".md", "Appendices", letter))
    end
    return pages .. manual()
end

-- The same, as a list of {title, pages}.
function outline.parts()
    local parts = {}
    for _, page in ipairs(outline.pages()) do
        if #parts == 0 or parts[#parts].title ~= page.part then
            parts[#parts + 1] = { title = page.part, pages = {} }
        end
        table.insert(parts[#parts].pages, page)
    end
    return parts
end

-- What expand.lua recorded about a page: sets of `anchor` and `link`, and `section` and `question`,
-- which lead from a title's key and from a question's id to {id, title}. Nil before it is built.
function outline.facts(name)
    local record = files.peek(("%s/%s.facts"):format(files.WORK, name))
    if not record then return nil end
    local facts = { anchor = {}, link = {}, section = {}, question = {} }
    for kind, key, id, title in record:gmatch("(%a+)\t(.-)\t(.-)\t(.-)\n") do
        facts[kind][key] = { id = id, title = title }
    end
    return facts
end

return outline
