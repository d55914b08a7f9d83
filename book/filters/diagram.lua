-- Lays out a diagram on a grid of equal columns and draws it as SVG, in the classes of figure.css.
local files = require "files"
local parse = require "diagram_parse"
local text = require "text_tools"

-- All in pixels.
local CHARACTER, LINE, BASELINE = 7.6, 17, 4.8
local MARGIN, INSET, PADDING = 6, 1.5, 12
local NARROWEST_COLUMN, NARROWEST_LANE_COLUMN, WIDEST_DIAGRAM = 36, 24, 860
local HEIGHTS = { row = 36, lane = 46, text = 22, line = 26, gap = 16 }
local LANE_INSET = 7
local ARROW_ROOM, ARC_ROOM, BRACE_ROOM, FRAME_ROOM, FRAME_TITLE = 42, 26, 32, 8, 19
local HEAD_LENGTH, HEAD_HALF_WIDTH, MOST_LEAN = 8, 3.6, 9

local function lines_of(words)
    return text.lines((words:gsub("\\n", "\n")))
end

local function width_of(words)
    local widest = 0
    for _, line in ipairs(lines_of(words)) do widest = math.max(widest, utf8.len(line)) end
    return widest * CHARACTER
end

-- Layout ------------------------------------------------------------------------------------------

local function place_columns(diagram, margin)
    local column, label, columns = 0, 0, 1
    for _, row in ipairs(diagram.rows) do
        if row.label ~= "" then label = math.max(label, width_of(row.label) + PADDING) end
        columns = math.max(columns, row.columns)
        for _, cell in ipairs(row.cells) do
            local least = (row.kind == "row" and NARROWEST_COLUMN or NARROWEST_LANE_COLUMN) / cell.span
            column = math.max(column, least, (width_of(cell.text) + PADDING) / cell.span)
        end
    end
    diagram.column, diagram.label_end = diagram.width or math.ceil(column), MARGIN + label - PADDING + 2
    diagram.left = margin + label
    diagram.right = diagram.left + columns * diagram.column
end

local function bound(group)
    group.first, group.last, group.from, group.to = math.huge, 0, math.huge, 0
    for _, cell in ipairs(group.cells) do
        group.first, group.last = math.min(group.first, cell.row.index), math.max(group.last, cell.row.index)
        group.from, group.to = math.min(group.from, cell.column), math.max(group.to, cell.column + cell.span)
    end
    group.area = (group.last - group.first + 1) * (group.to - group.from)
end

-- A frame stands clear of the frames inside it. Gives the widest side.
local function nest_frames(frames)
    local widest = 0
    for _, frame in ipairs(frames) do bound(frame) end
    table.sort(frames, function(a, b) return a.area < b.area end)
    for index, frame in ipairs(frames) do
        local above, below, side = 0, 0, 0
        for _, inner in ipairs({ table.unpack(frames, 1, index - 1) }) do
            if inner.first >= frame.first and inner.last <= frame.last and inner.from >= frame.from
                and inner.to <= frame.to then
                above = math.max(above, inner.first == frame.first and inner.above or 0)
                below = math.max(below, inner.last == frame.last and inner.below or 0)
                side = math.max(side, inner.side)
            end
        end
        frame.above = above + FRAME_ROOM + FRAME_TITLE
        frame.below, frame.side = below + FRAME_ROOM, side + FRAME_ROOM
        widest = math.max(widest, frame.side)
    end
    return widest
end

local function make_room(diagram)
    local rows = diagram.rows
    local function need(row, side, room) row[side] = math.max(row[side] or 0, room) end
    for _, arrow in ipairs(diagram.arrows) do
        local from, to = arrow.from.row, arrow.to.row
        if from == to then
            need(from, "above", arrow.level and 0 or ARC_ROOM + (arrow.label and LINE or 0))
        else
            need(rows[math.min(from.index, to.index)], "arrows", ARROW_ROOM / 2)
            need(rows[math.max(from.index, to.index) - 1], "arrivals", ARROW_ROOM / 2)
        end
    end
    for _, brace in ipairs(diagram.braces) do
        bound(brace)
        need(rows[brace.last], "below", BRACE_ROOM + (#lines_of(brace.label) - 1) * LINE)
    end
    for _, frame in ipairs(diagram.frames) do
        need(rows[frame.first], "above", frame.above + INSET)
        need(rows[frame.last], "below", frame.below + INSET)
    end
end

local function place_rows(diagram)
    local y = MARGIN
    for _, row in ipairs(diagram.rows) do
        local lines, inset = #lines_of(row.label), row.kind == "lane" and LANE_INSET or INSET
        for _, cell in ipairs(row.cells) do lines = math.max(lines, #lines_of(cell.text)) end
        row.top = y + (row.above or 0)
        row.bottom = row.top + HEIGHTS[row.kind] + (lines - 1) * LINE
        row.y = (row.top + row.bottom) / 2
        for _, cell in ipairs(row.cells) do
            cell.left = diagram.left + cell.column * diagram.column + INSET
            cell.right = cell.left + cell.span * diagram.column - 2 * INSET
            cell.top, cell.bottom, cell.x = row.top + inset, row.bottom - inset, (cell.left + cell.right) / 2
        end
        y = row.bottom + (row.below or 0) + (row.arrows or 0) + (row.arrivals or 0)
    end
    diagram.bottom = y + MARGIN
end

-- Drawing -----------------------------------------------------------------------------------------

local function emit(diagram, format, ...)
    diagram.svg:insert((format:format(...):gsub(' class=""', "")))
end

local function draw_text(diagram, words, x, y, anchor, class)
    local lines, width = lines_of(words), width_of(words)
    local start = x - ({ start = 0, middle = width / 2, ["end"] = width })[anchor]
    diagram.least_x = math.min(diagram.least_x, start)
    diagram.most_x = math.max(diagram.most_x, start + width)
    for index, line in ipairs(words == "" and {} or lines) do
        emit(diagram, '<text x="%.1f" y="%.1f" text-anchor="%s" class="%s">%s</text>', x,
            y + BASELINE + (index - (#lines + 1) / 2) * LINE, anchor, class, text.escape(line))
    end
end

local function draw_box(diagram, class, left, top, right, bottom, radius)
    emit(diagram, '<rect x="%.1f" y="%.1f" width="%.1f" height="%.1f" rx="%d" class="%s"/>', left, top,
        right - left, bottom - top, radius, class)
end

local function draw_row(diagram, row)
    if row.kind == "lane" then
        draw_box(diagram, "band", diagram.left - 3, row.top + 2, diagram.right + 3, row.bottom - 2, 5)
    elseif row.kind == "line" then
        emit(diagram, '<path d="M%.1f %.1fH%.1f" class="barrier"/>', diagram.left, row.y, diagram.right)
    end
    draw_text(diagram, row.label, diagram.label_end, row.y, "end", row.kind == "line" and "strong" or "soft")
    for _, cell in ipairs(row.cells) do
        if row.kind ~= "text" then
            draw_box(diagram, text.trim("cell " .. (cell.style or "")), cell.left, cell.top, cell.right,
                cell.bottom, 3)
        end
        local soft = cell.style == "dim" or row.kind == "text" and not cell.style
        draw_text(diagram, cell.text, cell.x, row.y, "middle",
            soft and "soft" or row.kind == "text" and cell.style or "")
    end
    for _, column in ipairs(row.dividers) do
        emit(diagram, '<path d="M%.1f %.1fV%.1f" class="divider"/>', diagram.left + column * diagram.column,
            row.top - 3, row.bottom + 3)
    end
end

local function draw_head(diagram, x, y, from_x, from_y, style)
    local angle = math.atan(y - from_y, x - from_x)
    local along_x, along_y = math.cos(angle), math.sin(angle)
    local base_x, base_y = x - HEAD_LENGTH * along_x, y - HEAD_LENGTH * along_y
    local side_x, side_y = HEAD_HALF_WIDTH * along_y, -HEAD_HALF_WIDTH * along_x
    emit(diagram, '<path d="M%.1f %.1fL%.1f %.1fL%.1f %.1fz" class="%s"/>', x, y, base_x + side_x,
        base_y + side_y, base_x - side_x, base_y - side_y, text.trim("head " .. style))
end

local function clamp(x, cell)
    local slack = math.max(0, (cell.right - cell.left - NARROWEST_COLUMN) / 2)
    return math.max(cell.x - slack, math.min(cell.x + slack, x))
end

-- The two ends and the control point of an arrow's curve. Between wide cells it takes a short way.
local function route(arrow)
    local from, to = arrow.from, arrow.to
    if arrow.level then
        local x1, x2, y = from.right, to.left - 1, from.row.y
        if to.x < from.x then x1, x2 = from.left, to.right + 1 end
        return x1, y, x2, y, (x1 + x2) / 2, y
    elseif from.row == to.row then
        local lean = from.x < to.x and 4 or -4
        local rise = math.min(2 * ARC_ROOM - 6, 20 + math.abs(to.x - from.x) / 6)
        return from.x + lean, from.top, to.x - lean, to.top - 1, (from.x + to.x) / 2, from.top - rise
    end
    local down = from.row.index < to.row.index
    local x2 = clamp(clamp(to.x, from), to)
    if from.span < to.span then x2 = clamp(from.x, to) end
    local x1 = clamp(x2, from)
    x2 = x2 + math.max(-MOST_LEAN, math.min(MOST_LEAN, (x1 - x2) / 4)) -- keeps the heads apart
    local y1, y2 = down and from.bottom or from.top, down and to.top - 1 or to.bottom + 1
    return x1, y1, x2, y2, (x1 + x2) / 2, (y1 + y2) / 2
end

local function draw_arrow(diagram, arrow)
    local x1, y1, x2, y2, x, y = route(arrow)
    local style = arrow.style or ""
    emit(diagram, '<path d="M%.1f %.1fQ%.1f %.1f %.1f %.1f" class="%s"/>', x1, y1, x, y, x2, y2,
        text.trim("line " .. style))
    draw_head(diagram, x2, y2, x, y, style)
    if arrow.both then draw_head(diagram, x1, y1, x, y, style) end
    if arrow.label and arrow.from.row == arrow.to.row then
        draw_text(diagram, arrow.label, x, (y + y1) / 2 - LINE / 2 - 2, "middle", "soft")
    elseif arrow.label then
        draw_text(diagram, arrow.label, x + 8 + math.abs(x2 - x1) / 4, y, "start", "soft")
    end
end

local function sides(diagram, group)
    return diagram.left + group.from * diagram.column, diagram.left + group.to * diagram.column
end

local function draw_brace(diagram, brace)
    local left, right = sides(diagram, brace)
    local y = diagram.rows[brace.last].bottom + 3
    emit(diagram, '<path d="M%.1f %.1fv5H%.1fv-5" class="line"/>', left + 3, y, right - 3)
    draw_text(diagram, brace.label, (left + right) / 2, y + 8 + #lines_of(brace.label) * LINE / 2,
        "middle", "soft")
end

local function draw_frame(diagram, frame)
    local left, right = sides(diagram, frame)
    if diagram.rows[frame.first].kind == "lane" then left, right = diagram.left, diagram.right end
    local top = diagram.rows[frame.first].top - frame.above
    draw_box(diagram, text.trim("frame " .. (frame.style or "")), left - frame.side + INSET, top,
        right + frame.side - INSET, diagram.rows[frame.last].bottom + frame.below - INSET, 7)
    draw_text(diagram, frame.label, left - frame.side + FRAME_ROOM + 2, top + 14, "start", "strong")
end

local function draw_outline(diagram, outline)
    bound(outline)
    local left, right = sides(diagram, outline)
    draw_box(diagram, text.trim("divider " .. (outline.style or "")), left, diagram.rows[outline.first].top,
        right, diagram.rows[outline.last].bottom, 4)
end

return function(source)
    local diagram = parse(source)
    local margin = MARGIN + nest_frames(diagram.frames)
    place_columns(diagram, margin)
    make_room(diagram)
    place_rows(diagram)
    diagram.svg, diagram.least_x, diagram.most_x = pandoc.List({}), MARGIN, diagram.right + margin - MARGIN
    for index = #diagram.frames, 1, -1 do draw_frame(diagram, diagram.frames[index]) end
    for _, row in ipairs(diagram.rows) do draw_row(diagram, row) end
    for _, outline in ipairs(diagram.outlines) do draw_outline(diagram, outline) end
    for _, brace in ipairs(diagram.braces) do draw_brace(diagram, brace) end
    for _, arrow in ipairs(diagram.arrows) do draw_arrow(diagram, arrow) end
    local left = math.floor(diagram.least_x) - MARGIN
    local width = math.ceil(diagram.most_x) + MARGIN - left
    if width > WIDEST_DIAGRAM then
        files.fail("diagram: %d pixels wide, and the limit is %d; let the longest text span columns "
            .. "(*3) or break it (\\n):\n%s", width, WIDEST_DIAGRAM, source)
    end
    return ('<svg xmlns="http://www.w3.org/2000/svg" viewBox="%d 0 %d %d">\n%s\n</svg>'):format(left, width,
        math.ceil(diagram.bottom), table.concat(diagram.svg, "\n"))
end
