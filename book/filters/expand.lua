-- The first pass, a Pandoc filter: reads the page whose source is $SOURCE and carries out its
-- directives. The result serves every format. Beside it go NAME.facts, for the checks and the
-- appendices, and the list of inputs for make.
local appendix = require "appendix"
local command = require "command"
local figure = require "figure"
local files = require "files"
local lab = require "lab"
local listing = require "listing"
local outline = require "outline"
local resolve_links = require "links"
local spoilers = require "spoilers"
local text = require "text_tools"

local page = outline.page_at(os.getenv("SOURCE"))
local counts = { figure = 0, question = 0 }
local LABELS = { predict = "Predict", note = "Note", cuda = "In CUDA" }
local KEPT_HTML = { ["<br>"] = "<br/>", ["<kbd>"] = "<kbd>", ["</kbd>"] = "</kbd>" }

local function next_number(kind)
    counts[kind] = counts[kind] + 1
    local chapter = page.kind == "chapter" and tonumber(page.stem:sub(1, 2))
    return (chapter and chapter .. "." or "") .. counts[kind]
end

local function box(class, label, blocks)
    return text.div("box " .. class, pandoc.List({ text.label(label) }) .. pandoc.List(blocks))
end

local DIVS = {}

function DIVS.figure(div) return figure.directive(page, div, next_number("figure")) end
function DIVS.lab() return lab.box(page.stem) end
function DIVS.hints() return lab.hints(page.stem) end
function DIVS.contents(div) return div end
function DIVS.question(div) return box("question", "Question " .. next_number("question"), div.content) end

function DIVS.answer(div)
    return pandoc.Div(div.content, pandoc.Attr("", { "fold", "answer" }, { { "summary", "Answer" } }))
end

function DIVS.rule(div)
    local place = div.attributes.spec or files.fail('a rule needs its place in the specification: spec="..."')
    local citation = text.div("spec", text.blocks("Specification: " .. place))
    return box("rule", "The rule", pandoc.List(div.content) .. pandoc.List({ citation }))
end

function DIVS.generated(div)
    return appendix.GENERATORS[div.attributes.from]()
end

local function expand_div(div)
    local class = div.classes[1] or ""
    if LABELS[class] then return box(class, LABELS[class], div.content) end
    if not DIVS[class] then files.fail("there is no directive '::: %s'", class) end
    return DIVS[class](div)
end

local function expand_code(block)
    local class = block.classes[1]
    if class == "listing" then return listing.directive(page, block) end
    if class == "transcript" then return command.transcript(page, block) end
    if figure.SOURCES[class] then files.fail("a %s block belongs first in a '::: {.figure}'", class) end
end

-- Pandoc leaves a directive that it could not read in the text.
local function refuse_stray_fence(word)
    if word.text:match("^:::") then
        files.fail("a ':::' was not understood: check its quotes, the blank line before it and its end")
    end
end

-- A link with no words to a figure reads "Figure 9.2".
local function name_figures(blocks)
    local numbers = {}
    text.walk(blocks, { Div = function(div) numbers["#" .. div.identifier] = div.attributes.number end })
    return text.walk(blocks, { Link = function(link)
        if #link.content > 0 then return nil end
        local code = link.target:match("^finding:(.*)") or link.target:match("^counter:(.*)")
        if code then return pandoc.Link({ pandoc.Code(code) }, link.target) end
        local number = numbers[link.target] or files.fail("dead link: there is no figure %s", link.target)
        return pandoc.Link({ pandoc.Str("Figure\u{a0}" .. number) }, link.target)
    end })
end

local function read_chapter(source)
    local blocks = text.walk(text.blocks(source), { Str = refuse_stray_fence })
    return name_figures(text.walk(text.walk(blocks, { Div = expand_div }), { CodeBlock = expand_code }))
end

-- A manual page is read as GitHub reads it, but its HTML is shown as text.
local function read_manual(source)
    local function plain(raw)
        if KEPT_HTML[raw.text] then return pandoc.RawInline("html", KEPT_HTML[raw.text]) end
        return pandoc.Str(raw.text:match("^<!%-%-") and "" or raw.text)
    end
    return text.walk(pandoc.read(source, "gfm").blocks,
        { RawInline = plain, RawBlock = function(raw) return pandoc.Plain({ plain(raw) }) end })
end

local function record_facts(blocks)
    local rows, taken = pandoc.List({}), {}
    local function record(kind, key, id, title)
        rows:insert(("%s\t%s\t%s\t%s\n"):format(kind, key, id or "", title or ""))
    end
    local function anchor(element)
        local id = element.identifier
        if id == "" then return end
        if taken[id] then files.fail("two things have the anchor #%s; rename one", id) end
        taken[id] = true
        record("anchor", id)
    end
    local function section(header)
        local title = pandoc.utils.stringify(header)
        anchor(header)
        record("section", text.title_key(title), header.identifier, title)
        for _, id in ipairs(text.words(header.attributes.answers or "")) do
            record("question", id, header.identifier, title)
        end
        header.attributes.answers = nil
        return header
    end
    blocks = text.walk(blocks, { Header = section, Div = anchor, Span = anchor, Link = function(link)
        if not link.target:match("^%a+:") then record("link", link.target) end
    end })
    files.write(("%s/%s.facts"):format(files.WORK, page.name), table.concat(rows))
    return blocks
end

local function expand()
    files.subject = page.source
    local source = files.peek(page.source):gsub("\r\n", "\n")
    if not source:match("^# %S") then files.fail("the first line must be '# Title'") end
    local blocks = (page.kind == "manual" and read_manual or read_chapter)(source)
    if page.kind == "chapter" then spoilers.check(page, blocks) end
    blocks = record_facts(resolve_links(page, blocks))
    files.write_dependencies(("%s/%s.json"):format(files.WORK, page.name))
    return pandoc.Pandoc(blocks, { source = pandoc.MetaString(page.source) })
end

return { { Pandoc = expand } }
