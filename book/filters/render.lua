-- What the site, the EPUB and the PDF render alike.
local text = require "text_tools"

local render = {}

local LINE_CLASSES = { { "^%$ ", "typed" }, { "^error[%[:]", "fault" }, { "^warning[%[:]", "caution" } }

local function terminal_line(line)
    for _, kind in ipairs(LINE_CLASSES) do
        if line:match(kind[1]) then return ('<span class="%s">%s</span>'):format(kind[2], text.escape(line)) end
    end
    return text.escape(line)
end

function render.code(block)
    if not block.classes:includes("terminal") then return nil end
    return text.html('<pre class="terminal"><samp>%s</samp></pre>',
        table.concat(text.lines(block.text):map(terminal_line), "\n"))
end

-- `picture` is HTML.
function render.figure(div, picture)
    local id = div.identifier == "" and "" or (' id="%s"'):format(text.escape(div.identifier))
    return { text.html("<figure%s>", id), picture, text.html("<figcaption>"), div.content[2].content[1],
        text.html("</figcaption></figure>") }
end

-- A page's number and title, for a list of contents.
function render.entry(page)
    return ('<span class="number">%s</span> <span>%s</span>'):format(page.number or "", text.escape(page.title))
end

-- The contents by part. `address` gives a page's link; `current` is the name of the page in hand.
function render.contents(parts, address, current)
    local html = pandoc.List({})
    for _, part in ipairs(parts) do
        html:insert(('<div class="part"><p>%s</p><ul>'):format(text.escape(part.title)))
        for _, page in ipairs(part.pages) do
            html:insert(('<li><a href="%s"%s>%s</a></li>'):format(text.escape(address(page)),
                page.name == current and ' aria-current="page"' or "", render.entry(page)))
        end
        html:insert("</ul></div>")
    end
    return table.concat(html, "\n")
end

-- "Chapter 9", "Appendix B", or the name of the part.
function render.kicker(page)
    if not page.number then return page.part end
    return (page.kind == "chapter" and "Chapter " or "Appendix ") .. page.number
end

return render
