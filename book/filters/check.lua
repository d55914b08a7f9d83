-- The checks that span pages, as a Pandoc filter: links, "Read:" lines, and questions. $PAGES names
-- the pages to check. With $ALONE set, what is missing elsewhere or still to be written is a note.
local appendix = require "appendix"
local files = require "files"
local lab = require "lab"
local outline = require "outline"
local text = require "text_tools"

local alone = os.getenv("ALONE") ~= nil
local pages, errors = {}, 0

local function report(certain, place, format, ...)
    local fatal = certain or not alone
    errors = errors + (fatal and 1 or 0)
    io.stderr:write(place, fatal and ": error: " or ": to do: ", format:format(...), "\n")
end

-- What is known of a page that this run has not built. The findings may be newer than their page.
local function elsewhere(name)
    if name ~= "findings" then return outline.facts(name) end
    local codes = {}
    for _, finding in ipairs(appendix.findings()) do codes[finding.code] = true end
    return { anchor = codes }
end

local function check_links(name, facts)
    for link in pairs(facts.link) do
        local target, anchor = link:match("^(.-)%.html#?(.*)")
        local known = pages[target] or alone and elsewhere(target)
        if known and anchor ~= "" and not known.anchor[anchor] or not known and not alone then
            report(target == name, name, "dead link to %s", link)
        end
    end
end

-- Reports a section or a tag that `place` needs in a chapter and that is not there.
local function need(place, number, kind, key, description)
    for name, facts in pairs(pages) do
        if tonumber(name:match("^(%d%d)%-")) == number then
            return facts[kind][key] or report(false, place, "%s has no %s", name, description)
        end
    end
    if not alone and not outline.is_excerpt then report(true, place, "there is no chapter %d", number) end
end

local function need_section(place, number, title)
    need(place, number, "section", text.title_key(title), ('section "%s"'):format(title))
end

local function check_readings()
    for _, finding in ipairs(appendix.findings()) do
        need_section(finding.folder .. "/rule.md", finding.chapter, finding.section)
    end
    for _, folder in ipairs(files.list("labs", "^%d%d%-")) do
        for _, section in ipairs(lab.read(folder:match("[^/]+$")) or {}) do
            if section.keys.read then
                need_section(folder .. "/lab.ini", tonumber(folder:match("%d%d")), section.keys.read)
            end
        end
    end
end

local function check_questions()
    local place, known = "book/appendices/questions.txt", {}
    for _, question in ipairs(appendix.questions()) do
        known[question.id] = true
        need(place, question.chapter, "question", question.id, ('heading with {answers="%s"}'):format(question.id))
    end
    for name, facts in pairs(pages) do
        for id in pairs(facts.question) do
            if not known[id] then report(true, name, "%s lists no question '%s'", place, id) end
        end
    end
end

local function check()
    local names = text.words(os.getenv("PAGES"))
    for _, name in ipairs(names) do pages[name] = outline.facts(name) end
    for _, name in ipairs(names) do check_links(name, pages[name]) end
    check_readings()
    check_questions()
    os.exit(errors == 0 and 0 or 1)
end

return { { Pandoc = check } }
