-- Files and failures. Every read goes through here, so that make learns what a page was made from.
-- Paths are relative to the top of the checkout, where Pandoc runs.
local files = { SITE = "build/book", WORK = "build/book-work", subject = "book" }

local inputs = {}

-- Ends the build, naming the page in hand.
function files.fail(format, ...)
    io.stderr:write(files.subject, ": error: ", format:format(...), "\n")
    os.exit(1)
end

function files.folder(path)
    return path:match("^(.*)/") or "."
end

-- Takes out "." and "..".
function files.normal(path)
    local parts = {}
    for part in path:gmatch("[^/]+") do
        if part == ".." and #parts > 0 and parts[#parts] ~= ".." then
            parts[#parts] = nil
        elseif part ~= "." then
            parts[#parts + 1] = part
        end
    end
    return table.concat(parts, "/")
end

function files.exists(path)
    local file = io.open(path)
    return file ~= nil and file:close()
end

-- A file's text, or nil. Make is not told.
function files.peek(path)
    local file = io.open(path, "rb")
    if not file then return nil end
    local text = file:read("a")
    file:close()
    return text
end

-- A file's text, or nil. Its folder is an input too, which catches a file that comes or goes.
function files.read_optional(path)
    local text = files.peek(path)
    inputs[path], inputs[files.folder(path)] = true, true
    return text and (text:gsub("\r\n", "\n"))
end

function files.read(path)
    return files.read_optional(path) or files.fail("there is no file %s", path)
end

function files.write(path, text)
    local file = assert(io.open(path, "wb"))
    assert(file:write(text))
    assert(file:close())
end

-- The sorted paths in a folder whose names match a Lua pattern.
function files.list(folder, pattern)
    local paths = {}
    inputs[folder] = true
    if not files.exists(folder) then return paths end
    for name in pandoc.pipe("ls", { folder }, ""):gmatch("[^\n]+") do
        if name:match(pattern) then paths[#paths + 1] = folder .. "/" .. name end
    end
    table.sort(paths)
    return paths
end

-- Keeps a picture under a name that follows its contents, and gives its address from the site.
-- `folder` is for pictures that the site itself does not need.
function files.store_image(contents, extension, folder)
    local address = ("%s/%s.%s"):format(folder or "images", pandoc.utils.sha1(contents):sub(1, 16), extension)
    files.write(files.SITE .. "/" .. address, contents)
    return address
end

function files.write_dependencies(target)
    local rules = {}
    for path in pairs(inputs) do
        -- The skeletons are written afresh by every make; their sources are inputs already.
        if path:match("^[%w_./-]+$") and not path:match("^build/skeletons") then
            rules[#rules + 1] = ("%s: $(wildcard %s)\n"):format(target, path)
        end
    end
    table.sort(rules)
    files.write(target .. ".d", table.concat(rules))
end

return files
