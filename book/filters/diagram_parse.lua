-- Reads the text of a diagram (see book/manual/writing-chapters.md) into rows, arrows, braces and
-- frames. A cell is {text, style, row, column, span}.
local files = require "files"
local text = require "text_tools"

local STYLES = { a = true, b = true, c = true, bad = true, dim = true }

-- A token is {text, quoted, style, span}: a word or "some words", then *SPAN and :STYLE.
local function tokens(line)
    local found, rest = pandoc.List({}), text.trim(line)
    while rest ~= "" do
        local body, suffix, after = rest:match('^"(.-)"(%S*)%s*(.*)')
        local token = { quoted = body ~= nil }
        if not body then suffix, after = rest:match("^(%S+)%s*(.*)") end
        token.style = suffix:match(":(%a+)$")
        suffix = suffix:gsub(":%a+$", "")
        token.span = tonumber(suffix:match("%*([1-9]%d*)$")) or 1
        suffix = suffix:gsub("%*[1-9]%d*$", "")
        if token.style and not STYLES[token.style] or token.quoted and suffix ~= "" then
            files.fail('diagram: a cell is TEXT*SPAN:STYLE, with style a, b, c, bad or dim: %s', line)
        end
        token.text, rest = body or suffix, after
        found:insert(token)
    end
    return found
end

local function range(first, last)
    local numbers = pandoc.List({})
    for number = first, last, first <= last and 1 or -1 do numbers:insert(number) end
    return numbers
end

local function add_cells(row, token)
    local bare = not token.quoted and token.text
    if bare == "|" then return row.dividers:insert(row.columns) end
    local first, last = (bare or ""):match("^(%d+)%.%.(%d+)$")
    local count = (bare or ""):match("^_(%d*)$")
    local texts = first and range(tonumber(first), tonumber(last)):map(tostring)
        or count and range(1, tonumber(count) or 1):map(function() return "" end) or { token.text }
    for _, words in ipairs(texts) do
        if bare ~= "." then
            row.cells:insert({ text = words, style = token.style, row = row, column = row.columns,
                span = token.span })
        end
        row.columns = row.columns + token.span
    end
end

local function add_row(diagram, kind, label)
    local row = { kind = kind, label = label or "", cells = pandoc.List({}), columns = 0,
        dividers = pandoc.List({}), index = #diagram.rows + 1 }
    diagram.rows:insert(row)
    return row
end

local function parse_row(diagram, kind, rest)
    local name, label, cells = rest:match('^([%w_]*)%s*"(.-)"%s*:(.*)')
    if not name then name, cells = rest:match("^([%w_]*)%s*:(.*)") end
    if not name then files.fail('diagram: write %s NAME "Label": CELLS, not: %s %s', kind, kind, rest) end
    local row = add_row(diagram, kind, label)
    for _, token in ipairs(tokens(cells)) do add_cells(row, token) end
    diagram.named[name] = row
end

-- NAME is a whole row; NAME.2, NAME.0-3, NAME.3-0 and NAME.0,2,4 are some of its cells.
local function cells_at(diagram, token)
    local reference = token and token.text or ""
    local name, places = reference:match("^([%w_]+)%.?([%d,-]*)$")
    local row, cells = diagram.named[name], pandoc.List({})
    if not row then files.fail("diagram: '%s' names no row", reference) end
    if places == "" then return row.cells end
    for first, last in places:gmatch("(%d+)%-?(%d*)") do
        for _, place in ipairs(range(tonumber(first), tonumber(last) or tonumber(first))) do
            cells:insert(row.cells[place + 1] or files.fail("diagram: row %s has no cell %d", name, place))
        end
    end
    return cells
end

-- Whether there is space between two cells of one row, and nothing but space.
local function face_each_other(from, to)
    local first, last = math.min(from.column + from.span, to.column + to.span), math.max(from.column, to.column)
    local between = from.row.cells:filter(function(cell) return cell.column >= first and cell.column < last end)
    return from.row == to.row and first < last and #between == 0
end

local MARKS = {}

function MARKS.arrow(diagram, words, label, style)
    local from, to = cells_at(diagram, words[1]), cells_at(diagram, words[3])
    if #from ~= #to and #from ~= 1 and #to ~= 1 then
        files.fail("diagram: %s and %s differ in their number of cells", words[1].text, words[3].text)
    end
    local count = math.max(#from, #to)
    for index = 1, count do
        local tail, head = from[index] or from[1], to[index] or to[1]
        diagram.arrows:insert({ from = tail, to = head, level = face_each_other(tail, head), style = style,
            both = words[2].text == "<->", label = index == count and label or nil })
    end
end

function MARKS.brace(diagram, words, label)
    diagram.braces:insert({ cells = cells_at(diagram, words[1]), label = label or "" })
end

function MARKS.frame(diagram, words, label, style)
    local cells = cells_at(diagram, words[1]) .. cells_at(diagram, words[2] or words[1])
    local kind = (label or "") == "" and diagram.outlines or diagram.frames
    kind:insert({ cells = cells, label = label, style = style })
end

local function parse_mark(diagram, kind, rest)
    local words, label, style = pandoc.List({}), nil, nil
    for _, token in ipairs(tokens(rest)) do
        style = token.style or style
        if token.quoted then label = token.text elseif token.text ~= "" then words:insert(token) end
    end
    MARKS[kind](diagram, words, label, style)
end

return function(source)
    local diagram = { rows = pandoc.List({}), named = {}, arrows = pandoc.List({}),
        braces = pandoc.List({}), frames = pandoc.List({}), outlines = pandoc.List({}) }
    local marks = {}
    for kind, rest in source:gmatch("(%S+)[ \t]*([^\n]*)") do
        if kind:match(":$") then kind, rest = kind:sub(1, -2), ": " .. rest end
        if kind == "row" or kind == "lane" or kind == "text" then
            parse_row(diagram, kind, rest)
        elseif kind == "line" or kind == "gap" then
            add_row(diagram, kind, rest:match('"(.*)"'))
        elseif kind == "width" and tonumber(rest) then
            diagram.width = tonumber(rest)
        elseif MARKS[kind] then
            marks[#marks + 1] = { kind, rest }
        else
            files.fail("diagram: a line starts with row, lane, text, line, gap, width, arrow, brace or "
                .. "frame, not: %s %s", kind, rest)
        end
    end
    if #diagram.rows == 0 then files.fail("diagram: there are no rows") end
    for _, mark in ipairs(marks) do parse_mark(diagram, mark[1], mark[2]) end
    return diagram
end
