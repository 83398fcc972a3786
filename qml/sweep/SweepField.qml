import QtQuick
import QtQuick.Layouts
import Lockstep

// One value of the next sweep. What the form refuses stays in the field, with the reason under it.
Column {
    id: row

    required property SweepForm form
    required property string key
    required property string label
    required property string help
    required property string value
    required property list<string> choices
    property bool wide: false
    property string error: ""

    function showValue(): void {
        error = "";
        field.text = value;
    }

    spacing: Theme.labelGap
    onValueChanged: showValue()
    Component.onCompleted: showValue()

    RowLayout {
        width: row.width
        spacing: Theme.itemGap

        Words {
            text: row.label
            font.pixelSize: Theme.controlFont
            elide: Text.ElideRight
            Layout.fillWidth: !row.wide

            Hint {
                text: row.help
            }
        }

        NumberField {
            id: field

            objectName: "field " + row.key
            visible: row.choices.length === 0
            wrong: row.error !== ""
            maximumLength: 20000
            wrapMode: row.wide ? TextInput.Wrap : TextInput.NoWrap
            implicitHeight: Math.max(28, Math.min(contentHeight + 10, 120))
            Layout.fillWidth: row.wide
            Accessible.name: row.label
            Accessible.description: row.help
            onEditingFinished: row.error = text === row.value ? "" : row.form.change(row.key, text)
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
        current: Array.from(row.choices).indexOf(row.value)
        onChosen: index => row.error = row.form.change(row.key, row.choices[index])
    }

    Note {
        objectName: "error " + row.key
        visible: text !== ""
        width: row.width
        text: row.error
        color: Theme.danger
        wrapMode: Text.Wrap
    }
}
