-- Listings: code taken from a file, whole or by its named regions.
local files = require "files"
local lab = require "lab"
local text = require "text_tools"

local listing = {}

local LANGUAGES = { c = "c", h = "c", cl = "opencl", ini = "ini", sh = "bash", patch = "diff" }
local ELLIPSIS = "// ..."

function listing.without_expectations(code)
    return (code:gsub("[ \t]*// expect: [^\n]*", ""))
end

-- Region marks, and a solution's marks with the skeleton's text.
local function is_mark(line)
    return line:match("^%s*// %[/?[%w_-]+%]%s*$") or line:match("^%s*//[<>]")
        or line:match("^%s*// expect: ") or line:match("^%s*// clang%-format o")
        or line:match("^%s*// NOLINT")
end

-- The lines of each stretch that has this name.
local function stretches(source, path, region)
    local found, open = pandoc.List({}), nil
    for _, line in ipairs(text.lines(source)) do
        if text.trim(line) == "// [" .. region .. "]" then
            open = pandoc.List({})
        elseif open and text.trim(line) == "// [/" .. region .. "]" then
            found:insert(open)
            open = nil
        elseif open then
            open:insert(line)
        end
    end
    if open then files.fail("%s never ends its region with '// [/%s]'", path, region) end
    if #found == 0 then files.fail("%s has no region '// [%s]'", path, region) end
    return found
end

local function tidy(lines)
    local shown, margin = lines:filter(function(line) return not is_mark(line) end), math.huge
    for _, line in ipairs(shown) do margin = math.min(margin, line:find("%S") or margin) end
    local code = table.concat(shown:map(function(line)
        return line:find("%S") and line:sub(margin) or ""
    end), "\n")
    return (listing.without_expectations(code):gsub("^\n+", ""):gsub("%s+$", ""))
end

-- The listing of a file's regions, or of all of it where `regions` is empty.
function listing.of(path, regions, label)
    local source, pieces = files.read(path), pandoc.List({})
    for _, region in ipairs(regions) do pieces:extend(stretches(source, path, region)) end
    if #regions == 0 then pieces:insert(text.lines(source)) end
    local code = table.concat(pieces:map(tidy), "\n" .. ELLIPSIS .. "\n")
    return text.div("listing", {
        text.div("label", { pandoc.Plain({ pandoc.Str(label or path) }) }),
        pandoc.CodeBlock(code, pandoc.Attr("", { LANGUAGES[path:match("%w+$")] or "text" })),
    })
end

local function gives_answers(path)
    local name, file = path:match("^labs/([^/]+)/(.+)")
    local definition = name and lab.read(name)
    return path:match("^solutions/") or file == "host.c" or file == "kernel.cl"
        or definition and lab.learner_files(definition):includes(file)
end

-- A bare name is in the page's own folder; a path with a slash starts at the top of the checkout.
function listing.locate(page, name)
    local own = page.name:match("^walkthrough%-") and files.folder(page.source) or page.source:gsub("%.md$", "")
    local path = files.normal(name:find("/") and name or own .. "/" .. name)
    if name:match("^/") or path:match("^%.%.") then files.fail("%s is outside the checkout", name) end
    if page.kind ~= "walkthrough" and gives_answers(path) then
        files.fail("%s may hold a lab's answer; show an example from %s/ instead", path, own)
    end
    return path
end

function listing.directive(page, block)
    local words = text.words(block.text)
    if #words == 0 then files.fail("a listing names a file, and then any regions") end
    return listing.of(listing.locate(page, words:remove(1)), words)
end

return listing
