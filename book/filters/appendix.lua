-- The generated parts of the appendices, and the data behind them.
local files = require "files"
local listing = require "listing"
local outline = require "outline"
local text = require "text_tools"

local appendix = {}

-- Each is {id, chapter, wording}.
function appendix.questions()
    local questions = pandoc.List({})
    local rows = files.read("book/appendices/questions.txt")
    for id, chapter, wording in rows:gmatch("\n([%w-]+) +(%d+) +([^\n]+)") do
        questions:insert({ id = id, chapter = tonumber(chapter), wording = wording })
    end
    return questions
end

-- Each is {code, folder, rule, chapter, section, prose}.
function appendix.findings()
    return pandoc.List(files.list("book/findings", "^[%w-]+$")):map(function(folder)
        local path = folder .. "/rule.md"
        local rule, chapter, section, prose = files.read(path):match("^# (.-)\n\nRead: (%d+), (.-)\n(.*)")
        if not rule then files.fail("%s must start '# Rule', a blank line, 'Read: 9, Section'", path) end
        return { code = folder:match("[^/]+$"), folder = folder, rule = rule, chapter = tonumber(chapter),
            section = section, prose = prose }
    end)
end

-- The chapters by number, each with its facts.
local function built_chapters()
    local chapters = {}
    for _, page in ipairs(outline.chapters()) do
        page.facts = outline.facts(page.name)
        chapters[tonumber(page.number)] = page
    end
    return chapters
end

-- Where a section is missing, check.lua says so; until then the chapter's number stands alone.
local function reference(chapters, number, kind, key)
    local page = chapters[number]
    local section = page and page.facts and page.facts[kind][key]
    if not section then return pandoc.Str("Chapter " .. number) end
    return pandoc.Link({ pandoc.Str(("Chapter %d, “%s”"):format(number, section.title)) },
        ("../chapters/%s.md#%s"):format(page.name, section.id))
end

local function heading(level, title, id)
    return pandoc.Header(level, { pandoc.Str(title) }, pandoc.Attr(id or title:lower():gsub("%W+", "-")))
end

local GENERATORS = {}
appendix.GENERATORS = GENERATORS

function GENERATORS.questions()
    local chapters, blocks, part = built_chapters(), pandoc.List({}), nil
    for _, question in ipairs(appendix.questions()) do
        local page = chapters[question.chapter]
        if page and page.part ~= part then
            part = page.part
            blocks:insert(heading(2, part))
        end
        local inlines = pandoc.List(text.inlines(question.wording))
        inlines:extend({ pandoc.LineBreak(), reference(chapters, question.chapter, "question", question.id) })
        blocks:insert(pandoc.Div({ pandoc.Para(inlines) }, pandoc.Attr(question.id, { "entry" })))
    end
    return blocks
end

local function examples(finding, stem)
    local blocks = pandoc.List({})
    for _, path in ipairs(files.list(finding.folder, "^" .. stem .. "%.cl?$")) do
        if files.read(path):find("// [show]", 1, true) then
            blocks:insert(text.div(stem, { listing.of(path, { "show" }) }))
        end
    end
    return blocks
end

function GENERATORS.findings()
    local chapters, index, blocks = built_chapters(), pandoc.List({}), pandoc.List({})
    for _, finding in ipairs(appendix.findings()) do
        local key = text.title_key(finding.section)
        index:insert({ pandoc.Plain({ pandoc.Link({ pandoc.Code(finding.code) }, "#" .. finding.code) }) })
        blocks:insert(heading(2, finding.code, finding.code))
        blocks:insert(pandoc.Para({ pandoc.Strong(text.inlines(finding.rule)) }))
        blocks:extend(text.blocks(finding.prose))
        blocks:extend(examples(finding, "wrong") .. examples(finding, "right"))
        blocks:insert(pandoc.Para({ pandoc.Str("Read: "), reference(chapters, finding.chapter, "section", key) }))
    end
    blocks:insert(1, text.div("columns", { pandoc.BulletList(index) }))
    return blocks
end

local COUNTER_SOURCES = { HOST = "Counted on the host", KERNEL = "Counted in every launch",
    COST = "Counted on an optimised build" }

function GENERATORS.counters()
    local order, groups, blocks = pandoc.List({}), {}, pandoc.List({})
    for _, folder in ipairs(files.list("grader", "^[%w_]+$")) do
        local rows = files.read_optional(folder .. "/counters.def") or ""
        for name, source, combine, what in rows:gmatch('\nCOUNTER%(([%w_]+),%s*(%w+),%s*(%w+),%s*"(.-)"%)') do
            if not groups[source] then
                groups[source] = pandoc.List({})
                order:insert(source)
            end
            local meaning = what:gsub('"%s*"', ""):gsub("^%l", string.upper)
                .. (combine == "MAX" and "; the largest value seen." or ".")
            groups[source]:insert({ { pandoc.Span({ pandoc.Code(name) }, pandoc.Attr(name)) },
                { { pandoc.Plain({ pandoc.Str(meaning) }) } } })
        end
    end
    for _, source in ipairs(order) do
        blocks:extend({ heading(2, COUNTER_SOURCES[source] or source), pandoc.DefinitionList(groups[source]) })
    end
    return blocks
end

return appendix
