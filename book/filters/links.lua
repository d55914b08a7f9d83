-- Turns links between source files into links between pages, and pictures into files of the site.
local files = require "files"
local outline = require "outline"
local text = require "text_tools"

local SHORT_FORMS = { finding = "findings", counter = "counters", term = "glossary" }

local function beside(page, path)
    return files.normal(files.folder(page.source) .. "/" .. path)
end

local function resolve(page, link)
    local scheme, rest = link.target:match("^(%a+):(.*)")
    if SHORT_FORMS[scheme] then
        link.target = SHORT_FORMS[scheme] .. ".html#" .. rest
    elseif not scheme then
        local path, anchor = link.target:match("^([^#]*)(.*)")
        path = path == "" and page.source or beside(page, path)
        local code = path:match("^book/findings/([^/]+)/rule%.md$")
        local target = outline.page_at(path)
        if outline.is_excerpt and not files.exists(path) then return link.content end
        if not target and not files.exists(path) then files.fail("dead link: there is no %s", path) end
        -- The site holds no other file of the checkout, so such a link keeps only its words.
        if not target and not code then return link.content end
        link.target = code and "findings.html#" .. code or target.name .. ".html" .. anchor
    end
    return link
end

local function store(page, image)
    if page.kind ~= "manual" then files.fail("put %s in a figure, with a caption and alt text", image.src) end
    if #image.caption == 0 then files.fail("%s has no alt text", image.src) end
    local path = beside(page, image.src)
    image.src = files.store_image(files.read(path) and files.peek(path), path:match("%w+$"))
    return image
end

-- "Chapter 9" in running text becomes a link, where that chapter exists.
local function link_chapters(page, inlines)
    local to_top = ("../"):rep(select(2, page.source:gsub("/", "")))
    for index = #inlines - 2, 1, -1 do
        local word, gap, after = inlines[index], inlines[index + 1], inlines[index + 2]
        local before, name = (word.t == "Str" and word.text or ""):match("^(%(?)([Cc]hapter)$")
        local number, rest = (name and after.t == "Str" and after.text or ""):match("^(%d%d?)(%D*)$")
        local source = number and (gap.t == "Space" or gap.t == "SoftBreak") and outline.chapter_source(number)
        if source and source ~= page.source then
            inlines[index], inlines[index + 2] = pandoc.Str(before), pandoc.Str(rest)
            inlines[index + 1] = pandoc.Link({ pandoc.Str(name .. " " .. number) }, to_top .. source)
        end
    end
    return inlines
end

return function(page, blocks)
    local function paragraph(block)
        block.content = link_chapters(page, block.content)
        return block
    end
    blocks = text.walk(blocks, { Para = paragraph, Plain = paragraph })
    return text.walk(blocks, {
        Link = function(link) return resolve(page, link) end,
        Image = function(image) return store(page, image) end,
    })
end
