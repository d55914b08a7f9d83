-- Fails a chapter that prints a run of its own lab's answer. Spacing and comments are ignored, and
-- so are the lines that any program has.
local files = require "files"
local text = require "text_tools"

local spoilers = {}

local RUN_LINES = 3
local SHORTEST_RUN = 30 -- characters; a shorter answer is an idiom that the chapter has to teach
local SHORTEST_LINE = 8
local COMMONPLACE = { "=[%w_()]*get_%a+_%a+%(%d%);$", "^barrier%(", "^cl_int[%w_]+;$", "^returnCL_SUCCESS" }

local function telling_lines(code)
    return text.lines(code):map(function(line)
        return (line:gsub("//.*", ""):gsub("[%s{}]", ""))
    end):filter(function(line)
        for _, pattern in ipairs(COMMONPLACE) do
            if line:match(pattern) then return false end
        end
        return #line >= SHORTEST_LINE
    end)
end

local function check_answer(printed, answer, path)
    local lines = telling_lines(answer)
    local length = math.min(RUN_LINES, #lines)
    for first = 1, #lines - length + 1 do
        local run = table.concat(lines, "", first, first + length - 1)
        if #run >= SHORTEST_RUN and printed:find(run, 1, true) then
            files.fail("the chapter prints its lab's answer (%s, from '%s'); teach on another problem",
                path, lines[first])
        end
    end
end

function spoilers.check(page, blocks)
    local pieces = pandoc.List({})
    local function collect(code) pieces:extend(telling_lines(code.text)) end
    text.walk(blocks, { CodeBlock = collect, Code = collect })
    local printed = table.concat(pieces)
    for _, path in ipairs(files.list("solutions/" .. page.stem, "%.cl?$")) do
        for answer in files.read(path):gmatch("//>(.-)//<") do
            check_answer(printed, "//" .. answer, path)
        end
    end
end

return spoilers
