-- Runs build/fenceline for transcripts and drawings. An output is kept until the command, the files
-- that it reads or the grader change.
local files = require "files"
local listing = require "listing"
local text = require "text_tools"

local command = {}

local SKELETONS = "build/skeletons"
local PASSED, FAULTY = 0, 1

local function quote(word)
    return "'" .. word:gsub("'", "'\\''") .. "'"
end

-- Gives the output, with paths from the top of the checkout; the exit status; and, for a fresh
-- output, a function that keeps it. `inputs` are paths.
local function run(words, inputs, redirection)
    local line = "NO_COLOR=1 build/fenceline " .. table.concat(words:map(quote), " ") .. redirection
    local key = { line, files.read_optional(files.WORK .. "/grader/checksum") or "" }
    for _, path in ipairs(inputs) do key[#key + 1] = files.read_optional(path) or "" end
    local cache = files.WORK .. "/outputs/" .. pandoc.utils.sha1(table.concat(key, "\0"))
    local status, output = (files.peek(cache) or ""):match("^(%d)\n(.*)")
    if status then return output, tonumber(status) end
    local pipe = assert(io.popen(line .. " </dev/null"))
    local top = text.trim(pandoc.pipe("pwd", { "-P" }, "")) .. "/"
    output = pipe:read("a"):gsub(top:gsub("%p", "%%%0"), "")
    status = select(3, pipe:close())
    return output, status, function() files.write(cache, status .. "\n" .. output) end
end

local function refuse(words, problem, output)
    files.fail("'fenceline %s' %s:\n%s", table.concat(words, " "), problem, output)
end

-- Turns the .c file among the words into its path. Gives what it is built from, and what it expects.
local function locate_example(page, words)
    for index, word in ipairs(words) do
        if word:match("%.c$") then
            local path = listing.locate(page, word)
            local source = files.read(path) .. (files.read_optional(path .. "l") or "")
            local inputs = pandoc.List({ path, path .. "l" })
            for _, other in ipairs(files.list(files.folder(path), "%.[ch]l?$")) do
                if source:find(other:match("[^/]+$"), 1, true) then inputs:insert(other) end
            end
            words[index] = path
            return inputs, text.split(source, "// expect: ([%w-]+)")
        end
    end
    files.fail("'%s' names no .c file", table.concat(words, " "))
end

local function check_example(page, words)
    local inputs, expected = locate_example(page, words)
    local output, status, keep = run(words, inputs, " 2>&1")
    if status ~= PASSED and (status ~= FAULTY or #expected == 0) then
        refuse(words, "failed, and no '// expect:' mark foresees it", output)
    end
    for _, code in ipairs(words:includes("--plain") and {} or expected) do
        if not output:find("[" .. code .. "]", 1, true) then
            refuse(words, "did not report " .. code, output)
        end
    end
    return output, keep
end

-- The reader has the skeleton in labs/, so the transcript says labs/.
local function try_skeleton(_, words)
    if not words:includes("--seed") or words:includes("--from") then
        files.fail("'fenceline %s' needs --seed N, and no --from", table.concat(words, " "))
    end
    local inputs, number = pandoc.List({}), tonumber(words[2]:match("^%d+"))
    if not number then files.fail("give the lab's number straight after '%s'", words[1]) end
    for _, top in ipairs({ "labs", SKELETONS }) do
        for _, folder in ipairs(files.list(top, ("^%02d%%-"):format(number))) do
            inputs:extend(files.list(folder, "%."))
        end
    end
    local output, status, keep = run(words .. pandoc.List({ "--from", SKELETONS }), inputs, " 2>&1")
    if status ~= PASSED and status ~= FAULTY then refuse(words, "could not run", output) end
    return output:gsub(" %-%-from " .. SKELETONS, ""):gsub(SKELETONS, "labs"), keep
end

local RUNNERS = { check = check_example, run = try_skeleton, grade = try_skeleton }

-- The lines from the first that holds `from` to the next that holds `to`.
local function excerpt(output, from, to)
    local lines = text.lines(output)
    local function find(wanted, start)
        for index = start, #lines do
            if lines[index]:find(wanted, 1, true) then return index end
        end
        files.fail("no line of this output holds '%s':\n%s", wanted, output)
    end
    local first = from and find(from, 1) or 1
    local last = to and find(to, first) or #lines
    return (first > 1 and "...\n" or "") .. table.concat(lines, "\n", first, last)
        .. (last < #lines and "\n..." or "")
end

function command.transcript(page, block)
    local words = text.words(block.text)
    local runner = words:remove(1) == "fenceline" and #words > 1 and RUNNERS[words[1]]
    if not runner then
        files.fail("a transcript is 'fenceline check', 'run' or 'grade', not '%s'", block.text)
    end
    local output, keep = runner(page, words)
    if keep then keep() end
    output = excerpt(listing.without_expectations(output), block.attributes.from, block.attributes.to)
    return pandoc.CodeBlock(("$ build/fenceline %s\n%s"):format(table.concat(words, " "), output),
        pandoc.Attr("", { "terminal" }))
end

local function draw(words, inputs)
    words:insert(1, "draw")
    local svg, status, keep = run(words, inputs, "")
    if status ~= PASSED or not svg:find("<svg") then refuse(words, "drew nothing", svg) end
    if keep then keep() end
    -- The page gives it a size and colours, which then follow the reader's choice of theme.
    return (svg:gsub('^<svg[^>]-(viewBox=".-").->', "<svg %1>"):gsub("<style>.-</style><rect.->", ""))
end

function command.trace(page, arguments)
    local words = text.words(arguments)
    return draw(words, (locate_example(page, words)))
end

function command.plot(arguments)
    local words = text.words("plot " .. arguments)
    return draw(words, files.list("book/data/" .. (words[2] or ""), "%.json$"))
end

return command
