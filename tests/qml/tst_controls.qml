import QtQuick
import QtTest
import Lockstep

// The themed controls, on a board that is zoomed as the shell's is.
TestCase {
    id: test

    readonly property int patience: 60000
    property var heard: [] // what the controls have told their owner

    function init() {
        failOnWarning(/.*/);
        heard = [];
        home.forceActiveFocus();
    }

    function cleanup() {
        mouseMove(test, 1, 1);
        Theme.zoom = 1;
    }

    function zooms() {
        return Array.of(0.7, 1, 1.5).map(zoom => ({
                    "tag": String(zoom),
                    "zoom": zoom
                }));
    }

    function areaOf(item) {
        return item.mapToItem(test, 0, 0, item.width, item.height);
    }

    // Checks that a pop-up is showing, zoomed and all inside the window, and returns where it is.
    function shown(popup) {
        tryCompare(popup, "opened", true, patience);
        waitForRendering(test, 50);
        const area = areaOf(popup.background);
        fuzzyCompare(area.width, popup.width * Theme.zoom, 1);
        verify(area.left >= 0 && area.top >= 0 && area.right <= width && area.bottom <= height, String(area));
        verify(popup.contentItem.height >= popup.contentItem.implicitHeight - 1, "it is cut short");
        return area;
    }

    function press(keys) {
        keys.forEach(key => keyClick(key));
    }

    function test_popupsFollowTheZoom_data() {
        return zooms();
    }

    function test_popupsFollowTheZoom(row) {
        Theme.zoom = row.zoom;
        mouseClick(box);
        const list = shown(box.popup);
        fuzzyCompare(list.left, areaOf(box).left, 1);
        fuzzyCompare(list.top, areaOf(box).bottom + Theme.labelGap * row.zoom, 1);
        keyClick(Qt.Key_Escape);

        mouseClick(lowBox);
        verify(shown(lowBox.popup).bottom > areaOf(lowBox).top - 12 * row.zoom, "it has strayed from its box");
        keyClick(Qt.Key_Escape);

        mouseClick(corner);
        shown(menu);
        keyClick(Qt.Key_Escape);

        dialog.visible = true;
        const card = shown(dialog);
        fuzzyCompare(card.x + card.width / 2, width / 2, 2);
        fuzzyCompare(card.y + card.height / 2, height / 2, 2);
        keyClick(Qt.Key_Escape);
        verify(home.activeFocus);
    }

    function test_aClickGoesThroughATooltip() {
        mouseMove(toggle);
        tryCompare(tip, "opened", true, patience);
        const area = shown(tip);
        underTip.enabled = true;
        mouseClick(test, area.x + area.width / 2, area.y + area.height / 2);
        underTip.enabled = false;
        compare(heard, ["under"]);
    }

    function test_aTooltipIsPlainTextBesideItsOwner_data() {
        return zooms();
    }

    function test_aTooltipIsPlainTextBesideItsOwner(row) {
        Theme.zoom = row.zoom;
        mouseMove(toggle);
        fuzzyCompare(shown(tip).top, areaOf(toggle).bottom + Theme.itemGap * row.zoom, 1);
        compare([tip.text, (tip.contentItem as Text).textFormat], ["<b>bold</b>", Text.PlainText]);
        mouseMove(test, 1, 1);
        corner.forceActiveFocus();
        tryCompare(tip, "text", corner.hint, patience);
        fuzzyCompare(shown(tip).bottom, areaOf(corner).top - Theme.itemGap * row.zoom, 1);
        home.forceActiveFocus();
        verify(!tip.visible);
    }

    function test_aMenuWrapsRoundAndGivesTheFocusBack() {
        mouseClick(corner);
        press([Qt.Key_Up, Qt.Key_Return]);
        mouseClick(corner);
        press([Qt.Key_Tab, Qt.Key_Return]);
        mouseClick(corner);
        waitForRendering(test, 50);
        mouseClick(menu.itemAt(0));
        compare(heard, [2, 1, 0]);
        verify(!menu.visible && home.activeFocus);
    }

    function test_aMenuFollowsItsLabels() {
        for (const labels of [["only"], [], ["a", "b", "c"]]) {
            menu.labels = labels;
            compare(labels.map((label, index) => (menu.itemAt(index) as ThemedMenuItem).text), labels);
            compare(menu.count, labels.length);
        }
    }

    function test_anOpenComboBoxKeepsKeysFromThePage() {
        mouseClick(box);
        press([Qt.Key_F1, Qt.Key_PageDown, Qt.Key_Right]);
        verify(box.popup.visible);
        compare(heard, []);
        press([Qt.Key_Escape, Qt.Key_F1]);
        compare(heard, ["F1"]);
    }

    function test_aComboBoxShowsItsOwnersChoice() {
        box.current = 1;
        box.model = ["one", "two", "three", "four"];
        compare(box.displayText, "two");
        mouseClick(box);
        press([Qt.Key_Down, Qt.Key_Escape]);
        verify(!box.popup.visible && home.activeFocus);
        mouseClick(box);
        mouseClick(box);
        verify(!box.popup.visible && home.activeFocus);
        box.forceActiveFocus();
        press([Qt.Key_Return, Qt.Key_Down, Qt.Key_Return]);
        compare([box.current, box.displayText, box.popup.visible], [2, "three", false]);
        mouseClick(box);
        waitForRendering(test, 50);
        mouseClick((box.popup.contentItem as ListView).itemAtIndex(3));
        compare(box.current, 3);
        compare(heard, []);
    }

    function test_aSwitchTakesClicksAndKeys() {
        mouseClick(toggle);
        verify(home.activeFocus);
        toggle.forceActiveFocus();
        press([Qt.Key_Return, Qt.Key_Space]);
        compare(heard, [true, false, true]);
    }

    function test_aDialogKeepsTheKeysAndThePointer() {
        dialog.visible = true;
        mouseClick(toggle);
        press([Qt.Key_X, Qt.Key_Tab, Qt.Key_Return]);
        dialog.visible = true;
        box.forceActiveFocus();
        tryCompare(dialog, "activeFocus", true, patience);
        keyClick(Qt.Key_Escape);
        compare(heard, [1, 2]);
        verify(box.activeFocus);
    }

    name: "Controls"
    width: 1000
    height: 600
    visible: true
    when: windowShown

    FocusScope {
        width: test.width / Theme.zoom
        height: test.height / Theme.zoom
        scale: Theme.zoom
        transformOrigin: Item.TopLeft
        Keys.onPressed: event => test.heard.push("a key reached the page")

        Item {
            id: home
        }

        MouseArea {
            id: underTip

            anchors.fill: parent
            enabled: false
            onClicked: test.heard.push("under")
        }

        Shortcut {
            sequence: "F1"
            onActivated: test.heard.push("F1")
        }

        ThemedComboBox {
            id: box

            x: 40
            y: 40
            model: ["one", "two", "three"]
            onActivated: index => current = index
        }

        ThemedComboBox {
            id: lowBox

            x: 40
            y: parent.height - 50
            model: ["one", "two", "three"]
        }

        ThemedSwitch {
            id: toggle

            x: 300
            y: 40
            text: "Switch"
            hint: "<b>bold</b>"
            onToggled: test.heard.push(checked)
        }

        PushButton {
            id: corner

            anchors.right: parent.right
            anchors.bottom: parent.bottom
            text: "Menu"
            hint: "A hint so long that it has to be wrapped, and moved to stay inside the window"
            onClicked: menu.open()

            ThemedMenu {
                id: menu

                labels: ["a", "b", "c"]
                notes: ["The first"]
                onChosen: index => test.heard.push(index)
            }
        }

        ThemedToolTip {
            id: tip
        }

        ThemedDialog {
            id: dialog

            title: "Save?"
            text: "It has changed."
            answers: ["Save", "Discard", "Cancel"]
            onAnswered: index => {
                test.heard.push(index);
                visible = false;
            }
        }
    }
}
