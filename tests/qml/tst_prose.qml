import QtQuick
import Lockstep

WindowCase {
    id: testCase

    readonly property Classroom room: App.classroom

    function htmlOf(markdown: string): string {
        return room.richText(markdown, "black", "blue", true, 300);
    }

    function test_aTableKeepsItsAlignmentAndItsTextStaysText() {
        const html = htmlOf("| Lock | Time |\n|---|--:|\n| <i>a</i> | **2** |");
        verify(html.includes('<th align="left">Lock</th>'), html);
        verify(html.includes('<td align="left">&lt;i&gt;a&lt;/i&gt;</td><td align="right"><b>2</b></td>'), html);
    }

    function test_markdownInsideHtmlIsStillMarkdown() {
        const html = htmlOf("<div>\n*a cache\nline*\n</div>");
        verify(html.includes("&lt;div&gt; <i>a <a href=\"term:cache line\""), html);
    }

    function test_aPictureFitsItsColumnAndAMissingOneIsNamed() {
        room.openFolder(decodeURIComponent(String(Qt.resolvedUrl("../course/pictured")).slice("file://".length)));
        verify(room.trouble.includes("wide.md:3: There is no file 'gone.png'"), room.trouble);
        verify(htmlOf("![Gone](gone.png)").includes("[picture: Gone]"));
        verify(htmlOf("![Black](wide.png)").includes('<img width="300" height="150" src="data:image/png;'));

        const prose = createTemporaryObject(picture, testCase) as Prose;
        verify(prose.contentHeight >= 100 && prose.contentHeight < 130, prose.contentHeight);
        room.openFolder("");
    }

    Component {
        id: picture

        Prose {
            width: 200
            markdown: "![Black](wide.png)"
        }
    }
}
