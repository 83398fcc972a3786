import QtQuick
import QtQuick.Layouts
import Lockstep

Column {
    id: row

    required property LabSession session
    required property string key
    required property string label
    required property string help
    required property string unit
    required property int value
    required property list<string> choices
    required property bool slides
    required property real position
    required property bool applies
    property string error: ""

    function commit(text: string): void {
        error = session.change(key, text);
    }

    function showValue(): void {
        error = "";
        field.text = value;
    }

    spacing: Theme.labelGap
    enabled: applies
    opacity: applies ? 1 : 0.5
    onValueChanged: showValue()
    Component.onCompleted: showValue()

    RowLayout {
        width: row.width
        spacing: Theme.labelGap

        Words {
            text: row.label + (row.unit === "" ? "" : " (" + row.unit.replace("/s", qsTr("a second")) + ")")
            font.pixelSize: Theme.controlFont
            font.weight: Font.DemiBold
            Layout.fillWidth: true
        }

        NumberField {
            id: field

            objectName: "setting " + row.key
            visible: row.choices.length === 0
            wrong: row.error !== ""
            Accessible.name: row.label
            onEditingFinished: row.commit(text)
            Keys.onEscapePressed: event => {
                row.showValue();
                event.accepted = false;
            }
        }
    }

    Segmented {
        visible: row.choices.length > 0
        implicitHeight: 30
        labels: row.choices
        current: row.value
        onChosen: index => row.commit(row.choices[index])
    }

    // A change starts new threads, so it waits for the slider to be let go.
    Track {
        width: row.width
        visible: row.slides
        value: row.position
        stepSize: 0.05
        activeFocusOnTab: false // the field beside it is the way in by keyboard
        focusPolicy: Qt.NoFocus
        Accessible.name: row.label
        onMoved: field.text = row.session.valueAtSlider(row.key, value)
        onPressedChanged: {
            if (!pressed)
                row.commit(field.text);
        }
    }

    Note {
        objectName: "help " + row.key
        width: row.width
        text: row.error !== "" ? row.error : row.applies ? row.help : qsTr("This variant does not use it.")
        color: row.error !== "" ? Theme.danger : Theme.muted
        wrapMode: Text.Wrap
    }
}
