import QtQuick
import QtQuick.Layouts
import Lockstep

Card {
    id: bar

    required property MeasureSession session

    objectName: "transport"
    implicitHeight: 50

    RowLayout {
        anchors.fill: parent
        anchors.leftMargin: Theme.gap
        anchors.rightMargin: Theme.gap
        spacing: Theme.itemGap

        PushButton {
            text: bar.session.sweeping ? qsTr("Cancel") : qsTr("Start sweep")
            hint: bar.session.sweeping ? qsTr("Stop, and keep what has been measured (Space)") : qsTr("Run the variants of “%1” in turn, as the panel sets out (Space)").arg(bar.session.form.labs[bar.session.form.lab])
            primary: !bar.session.sweeping
            Layout.preferredWidth: 104
            onClicked: bar.session.sweeping ? bar.session.cancel() : bar.session.start()
        }

        ThemedProgressBar {
            value: bar.session.share
            Layout.fillWidth: true
            Layout.leftMargin: Theme.itemGap
            Accessible.name: bar.session.status
        }

        Note {
            objectName: "sweep status"
            text: bar.session.status
            Layout.leftMargin: Theme.labelGap
            Layout.rightMargin: Theme.itemGap
        }

        PushButton {
            text: qsTr("Open…")
            hint: qsTr("Overlay saved results, such as a classmate’s (Ctrl+O). Files can also be dropped here.")
            onClicked: bar.session.askToOpen()
        }

        PushButton {
            text: qsTr("Save…")
            hint: qsTr("The selected sweep as JSON, with the machine’s description (Ctrl+S)")
            enabled: bar.session.results.hasRuns
            onClicked: bar.session.askToSave()
        }

        PushButton {
            text: qsTr("CSV…")
            hint: qsTr("A row for each run of the sweeps in the plot")
            enabled: bar.session.results.hasRuns
            onClicked: bar.session.askToExportCsv()
        }
    }
}
