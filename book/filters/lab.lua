-- What the book takes from a lab's folder: its definition, its box and its hints.
local files = require "files"
local text = require "text_tools"

local lab = {}

local HINT_COUNT = 3

-- The sections of lab.ini in order, each {name, keys}; those of [lab] are also in the field `keys`.
-- An indented line continues a value, as in inih. Nil where there is no such lab.
function lab.read(name)
    local source = files.read_optional("labs/" .. name .. "/lab.ini")
    if not source then return nil end
    local sections, keys, last = { keys = {} }, {}, nil
    for _, raw in ipairs(text.lines(source)) do
        local line = raw:gsub("^%s*[;#].*", ""):gsub("%s;.*", "")
        local section, key, value = line:match("^%[(.-)%]"), line:match("^([%w_-]+)%s*=(.*)")
        if section then
            keys, last = section == "lab" and sections.keys or {}, nil
            sections[#sections + 1] = { name = section, keys = keys }
        elseif key then
            keys[key], last = text.trim(value), key
        elseif last and line:match("^%s+%S") then
            keys[last] = keys[last] .. " " .. text.trim(line)
        end
    end
    return sections
end

-- The files that the learner edits.
function lab.learner_files(definition)
    return text.split(definition.keys.files or "host.c kernel.cl", "[^%s,]+")
end

local function prerequisite(word)
    local number = ("%02d"):format(tonumber(word:match("^%d+")))
    local chapter = files.list("book/chapters", "^" .. number .. "%-.*%.md$")[1]
    return chapter and ("[lab %s](%s)"):format(number, chapter:match("[^/]+$")) or "lab " .. number
end

local function facts(name, definition)
    local needs = text.split(definition.keys.needs or "", "%d[%w-]*"):map(prerequisite)
    local paths = lab.learner_files(definition):map(function(file)
        return ("`labs/%s/%s`"):format(name, file)
    end)
    local mechanism = definition.keys.mechanism and "\nYou use\n: " .. definition.keys.mechanism or ""
    return text.blocks(("Length\n: %s\n\nBuilds on\n: %s\n\nYou edit\n: %s\n%s"):format(
        definition.keys.length or "not stated",
        #needs > 0 and table.concat(needs, ", ") or "no other lab", table.concat(paths, ", "), mechanism))
end

local function conditions(definition, kind, heading)
    local items = {}
    for _, section in ipairs(definition) do
        if section.name:match("^%S+") == kind then
            local why = text.inlines((section.keys.why or ""):gsub("^%l", string.upper):gsub("%*", "\\*"))
            local rule = section.keys.rule and { pandoc.LineBreak(), pandoc.Code(section.keys.rule) } or {}
            items[#items + 1] = { pandoc.Plain(pandoc.List(why) .. pandoc.List(rule)) }
        end
    end
    if #items == 0 then return pandoc.List({}) end
    return pandoc.List(text.blocks(heading)) .. pandoc.List({ pandoc.BulletList(items) })
end

function lab.box(name)
    local definition = lab.read(name) or files.fail("there is no file labs/%s/lab.ini", name)
    local number = name:match("^%d+")
    local commands = ("build/fenceline run NN     # try it on one example\n"
        .. "build/fenceline grade NN   # check it and mark it\n"
        .. "build/fenceline hint NN    # one hint more"):gsub("NN", number)
    local blocks = pandoc.List({ text.label(("Lab %s: %s"):format(number, definition.keys.title)) })
    blocks:extend(facts(name, definition))
    blocks:insert(pandoc.CodeBlock(commands, pandoc.Attr("", { "bash" })))
    blocks:extend(conditions(definition, "require", "**A right output counts only if** it meets these:"))
    blocks:extend(conditions(definition, "budget",
        "**Budgets**, in the grader's [counters](../appendices/counters.md):"))
    return text.div("box lab", blocks)
end

function lab.hints(name)
    local path, folds = "labs/" .. name .. "/hints.md", pandoc.List({})
    for _, block in ipairs(text.blocks(files.read(path))) do
        if block.t == "Header" and block.level == 2 then
            local title = pandoc.utils.stringify(block):gsub("^Hint %d[:.]?%s*", "")
            local label = "Hint " .. #folds + 1 .. (title == "" and "" or ": " .. title)
            folds:insert({ label = label, blocks = pandoc.List({}) })
        elseif #folds > 0 then
            folds[#folds].blocks:insert(block)
        end
    end
    if #folds ~= HINT_COUNT then
        files.fail("%s has %d '## ' sections and needs %d", path, #folds, HINT_COUNT)
    end
    return folds:map(function(fold)
        return pandoc.Div(fold.blocks, pandoc.Attr("", { "fold", "hint" }, { { "summary", fold.label } }))
    end)
end

return lab
